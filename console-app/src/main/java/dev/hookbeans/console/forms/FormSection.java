package dev.hookbeans.console.forms;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A group of form fields. {@code removable} is the pointer of the item that they describe, if that can be removed. The
 * last component specifies whether the group starts collapsed.
 */
public record FormSection(
        String title,
        String hint,
        List<FormField> inputs,
        @Nullable String removable,
        boolean collapsed) {

    static FormSection of(String title, String hint, FormField... inputs) {
        return new FormSection(title, hint, List.of(inputs), null, false);
    }

    static FormSection ofCollapsed(String title, List<FormField> inputs) {
        return new FormSection(title, "", inputs, null, true);
    }
}
