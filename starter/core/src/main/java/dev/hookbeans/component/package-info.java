/** Skills, commands, subagents, output styles and rules: Markdown files with typed frontmatter. */
@NullMarked
package dev.hookbeans.component;

import org.jspecify.annotations.NullMarked;
