/** Reports configuration errors in projects, plugins and marketplaces, without executing any of their code. */
@NullMarked
package dev.hookbeans.doctor;

import org.jspecify.annotations.NullMarked;
