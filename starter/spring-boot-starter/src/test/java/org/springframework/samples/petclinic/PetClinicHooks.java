package org.springframework.samples.petclinic;

import dev.hookbeans.annotation.ClaudeHooks;
import dev.hookbeans.annotation.OnPreToolUse;
import dev.hookbeans.event.PreToolUse;

/** An application's hook bean in a package that starts like those of Spring itself. */
@ClaudeHooks
public class PetClinicHooks {

    @OnPreToolUse
    PreToolUse.Decision deny() {
        return PreToolUse.deny("petclinic");
    }
}
