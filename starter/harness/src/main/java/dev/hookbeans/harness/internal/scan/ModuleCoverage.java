package dev.hookbeans.harness.internal.scan;

import dev.hookbeans.document.Finding;
import dev.hookbeans.document.Origin;
import dev.hookbeans.harness.internal.library.Library;
import dev.hookbeans.harness.internal.library.Version;
import dev.hookbeans.harness.internal.pack.HarnessFindingType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a scan covered in one module, for one pack's library.
 *
 * @param buildFile the module's build file, or the scanned directory for files outside any module
 * @param usesLibrary whether the version is known or a file of the module mentions the library
 * @param checkedFileCount the files on which patterns ran
 * @param uncoveredFileCount the JVM source files to which no pattern applies
 */
public record ModuleCoverage(
        Path buildFile,
        Library library,
        Optional<Version> version,
        boolean usesLibrary,
        int checkedFileCount,
        int uncoveredFileCount) {

    /** Adds the counts of {@code other}, which describes further files of the same module. */
    ModuleCoverage merge(ModuleCoverage other) {
        return new ModuleCoverage(
                buildFile,
                library,
                version,
                usesLibrary || other.usesLibrary,
                checkedFileCount + other.checkedFileCount,
                uncoveredFileCount + other.uncoveredFileCount);
    }

    /** Returns findings for the parts of this module that the scan could not check. */
    List<Finding> listFindings() {
        List<Finding> findings = new ArrayList<>();
        if (usesLibrary && version.isEmpty()) {
            findings.add(HarnessFindingType.LIBRARY_VERSION_UNKNOWN.createFinding(
                    Origin.of(buildFile),
                    "This module uses " + library + ", but its version was not found, so the patterns that depend on"
                            + " the version did not run.",
                    "Resolve the build's dependencies first, or state the version in .hookbeans/harness.yaml as"
                            + " `versions: {'" + library + "': VERSION}`."));
        }
        if (usesLibrary && uncoveredFileCount > 0 && !library.npm()) {
            findings.add(HarnessFindingType.FILE_NOT_SCANNED.createFinding(
                    Origin.of(buildFile),
                    "No pattern applies to this module's Kotlin, Groovy or Scala sources (" + uncoveredFileCount
                            + " files), so they were not checked.",
                    "Check them by other means."));
        }
        return findings;
    }
}
