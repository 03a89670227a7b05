package dev.hookbeans.console.view;

import dev.hookbeans.console.projects.OpenProject;
import jakarta.servlet.http.HttpSession;
import org.jspecify.annotations.Nullable;

/** The confirmation and undo URL that the project's next page shows after a save. */
public record SaveFlashMessage(String message, String undoUrl) {

    private static final String KEY = SaveFlashMessage.class.getName();

    /** Stores this in the session. A flash attribute could be consumed by a polling request from another tab. */
    public void storeInSession(HttpSession session, OpenProject project) {
        session.setAttribute(KEY + project.getId(), this);
    }

    static @Nullable SaveFlashMessage removeFromSession(HttpSession session, OpenProject project) {
        SaveFlashMessage saved = (SaveFlashMessage) session.getAttribute(KEY + project.getId());
        session.removeAttribute(KEY + project.getId());
        return saved;
    }
}
