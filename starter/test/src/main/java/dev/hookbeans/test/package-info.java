/** Tests for hooks: begin with {@link dev.hookbeans.test.ClaudeHookTest} or {@link dev.hookbeans.test.HookTester}. */
@NullMarked
package dev.hookbeans.test;

import org.jspecify.annotations.NullMarked;
