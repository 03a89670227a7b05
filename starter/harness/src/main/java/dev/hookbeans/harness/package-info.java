/** The harness, which checks the code that an agent writes against pattern packs and directs it to skills. */
@NullMarked
package dev.hookbeans.harness;

import org.jspecify.annotations.NullMarked;
