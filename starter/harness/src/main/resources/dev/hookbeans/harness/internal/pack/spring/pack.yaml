name: spring
library: maven:org.springframework.boot
since: 4

gate:
  glob: '**/{*.java,pom.xml,*.gradle,*.gradle.kts}'
  skills:
    spring-boot4-build: 'spring-boot-starter'
    spring-jackson3: 'import (static )?(tools\.jackson|com\.fasterxml\.jackson\.(databind|core))\.'
    spring-security7: 'import org\.springframework\.security\.config\.'
    spring-boot4-testing: '@(SpringBootTest|WebMvcTest|DataJpaTest|JdbcTest|RestClientTest)\b'
    spring-testcontainers: 'import org\.testcontainers\.'
    spring-batch: 'import org\.springframework\.batch\.'
    spring-resilience: '@(Retryable|ConcurrencyLimit)\b'
    spring-http-clients: 'import org\.springframework\.web\.(client\.Rest(Client|Template);|service\.)'

reference:
  repository: https://github.com/spring-projects/spring-boot.git
  tag: v{version}
  paths:
    - documentation/spring-boot-docs/src/docs/antora/modules
    - module
    - starter
    - smoke-test
