<?xml version="1.0" encoding="UTF-8"?>
<component-set>
  <components>
    <component>
      <role>org.apache.maven.AbstractMavenLifecycleParticipant</role>
      <role-hint>hookbeans-model</role-hint>
      <implementation>dev.hookbeans.worker.maven.ModelExtension</implementation>
    </component>
  </components>
</component-set>
