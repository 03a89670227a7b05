package dev.hookbeans.document;

import dev.hookbeans.document.MergeConflict.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Applies the choices of one merge, and collects the conflicts that have none. Those keep the current value. */
final class ConflictResolver {

    private final Map<MergeConflict, Side> choices;
    private final List<MergeConflict> unresolved = new ArrayList<>();

    ConflictResolver(Map<MergeConflict, Side> choices) {
        this.choices = choices;
    }

    JsonNode resolveValue(String pointer, JsonNode edited, JsonNode current) {
        int fingerprint = Objects.hash(edited, current);
        String location = pointer.isEmpty() ? DocumentMerge.WHOLE_FILE : pointer;
        var conflict = new MergeConflict(location, format(pointer, edited), format(pointer, current), fingerprint);
        return choosesEdited(conflict) ? edited : current;
    }

    /**
     * A range of lines, as original and as masked text. The masked form comes from the entire file, because other lines
     * may identify a value as secret.
     */
    record Excerpt(String text, String masked) {}

    String resolveText(String location, Excerpt edited, Excerpt current) {
        int fingerprint = Objects.hash(edited.text(), current.text());
        var conflict = new MergeConflict(location, format(edited), format(current), fingerprint);
        return (choosesEdited(conflict) ? edited : current).text();
    }

    List<MergeConflict> getUnresolvedConflicts() {
        return List.copyOf(unresolved);
    }

    private boolean choosesEdited(MergeConflict conflict) {
        Side side = choices.get(conflict);
        if (side == null) {
            unresolved.add(conflict);
        }
        return side == Side.EDITED;
    }

    private static Optional<String> format(String pointer, JsonNode value) {
        return value.isMissingNode()
                ? Optional.empty()
                : Optional.of(Secrets.mask(pointer, value).toString());
    }

    private static Optional<String> format(Excerpt excerpt) {
        return Optional.of(excerpt.masked()).filter(text -> !text.isEmpty());
    }
}
