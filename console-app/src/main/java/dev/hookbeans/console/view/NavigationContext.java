package dev.hookbeans.console.view;

import dev.hookbeans.console.projects.OpenProject;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriComponentsBuilder;
import org.springframework.web.util.UriUtils;

/** The current project and URL, for the navigation and for links that change a parameter of the current page. */
public record NavigationContext(
        OpenProject project,
        List<OpenProject> projects,
        String path,
        @Nullable String query,
        @Nullable String theme) {

    /**
     * Returns the shortest suffix of the project's path that is unique among the open projects, such as
     * {@code client-a/app}.
     */
    public String getProjectLabel() {
        Path root = project.getRoot();
        for (int start = root.getNameCount() - 1; start >= 0; start--) {
            Path suffix = root.subpath(start, root.getNameCount());
            if (projects.stream()
                            .filter(open -> open.getRoot().endsWith(suffix))
                            .count()
                    <= 1) {
                return suffix.toString();
            }
        }
        return root.toString();
    }

    public String getUrl() {
        return query == null ? path : path + "?" + query;
    }

    /**
     * Returns the current URL with the parameter {@code name} set and paging reset. A null or empty {@code value}
     * removes the parameter.
     */
    public String buildUrlWith(String name, @Nullable Object value) {
        UriComponentsBuilder url = UriComponentsBuilder.fromPath(path)
                .query(query == null ? "" : query)
                .replaceQueryParam("page")
                .replaceQueryParam("before")
                .replaceQueryParam("shown")
                .replaceQueryParam(name);
        if (value != null && !value.toString().isEmpty()) {
            url.queryParam(name, UriUtils.encode(value.toString(), StandardCharsets.UTF_8));
        }
        return url.build().toUriString();
    }
}
