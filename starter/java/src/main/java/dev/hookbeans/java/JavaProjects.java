package dev.hookbeans.java;

import dev.hookbeans.build.JavaProject;
import dev.hookbeans.dispatch.HookCall;
import java.util.Optional;

/** Provides hooks with the model of the session's Maven or Gradle project. An application has one bean of this type. */
public interface JavaProjects {

    /** Whether the Java feedback loop is on in the call's project. */
    boolean isEnabled(HookCall call);

    /**
     * Returns the current model without waiting. If there is none, starts loading it in the background.
     *
     * @return empty while the model is loading, if the build failed, if there is no build, or if the module is off
     */
    Optional<JavaProject> findProject(HookCall call);
}
