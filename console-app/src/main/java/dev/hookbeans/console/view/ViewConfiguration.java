package dev.hookbeans.console.view;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.console.projects.OpenProject;
import dev.hookbeans.console.projects.ProjectRegistry;
import dev.hookbeans.console.security.ProjectUrlFilter;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.nio.file.Files;
import java.util.Map;
import org.springframework.context.annotation.Configuration;
import org.springframework.format.FormatterRegistry;
import org.springframework.http.CacheControl;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.util.WebUtils;

/** Configures Spring MVC, and exposes {@code navigation}, {@code project} and {@code formatter} to every template. */
@Configuration(proxyBeanMethods = false)
class ViewConfiguration implements WebMvcConfigurer, HandlerInterceptor {

    private final ProjectRegistry projects;

    ViewConfiguration(ProjectRegistry projects) {
        this.projects = projects;
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler("/assets/**")
                .addResourceLocations("classpath:/static/assets/")
                .setCacheControl(CacheControl.noCache());
    }

    @Override
    public void addFormatters(FormatterRegistry registry) {
        registry.addConverter(
                String.class, OpenProject.class, id -> projects.findProject(id).orElseThrow());
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this).excludePathPatterns("/assets/**", "/error");
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (request.getAttribute(ProjectUrlFilter.PROJECT_ID) instanceof String id) {
            OpenProject project = projects.findProject(id).orElseGet(projects::getStartupProject);
            Cookie theme = WebUtils.getCookie(request, "hookbeans-theme");
            request.setAttribute("project", project);
            if (request.getMethod().equals("GET") && request.getHeader("HX-Request") == null) {
                request.setAttribute("saved", SaveFlashMessage.removeFromSession(request.getSession(), project));
            }
            request.setAttribute("formatter", new ViewFormatter(project, projects.createAccessPolicy(project)));
            request.setAttribute(
                    "navigation",
                    new NavigationContext(
                            project,
                            projects.listProjects(),
                            request.getRequestURI(),
                            request.getQueryString(),
                            theme == null ? null : theme.getValue()));
            requireUsableProject(request);
        }
        return true;
    }

    /** Rejects a request for a closed project, or for one whose directory is missing unless the request closes it. */
    private void requireUsableProject(HttpServletRequest request) {
        if (request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE) instanceof Map<?, ?> variables
                && variables.get("project") instanceof String id) {
            OpenProject project = projects.findProject(id)
                    .orElseThrow(() -> RequestRejectedException.notFound(
                            "This page's project has been closed. Open it again under Projects, then retry."));
            if (!Files.isDirectory(project.getRoot())
                    && !request.getRequestURI().endsWith("/close")) {
                throw RequestRejectedException.notFound("The project's directory `" + project.getRoot()
                        + "` no longer exists. If it was moved, open the new path under Projects.");
            }
        }
    }
}
