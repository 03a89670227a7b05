/** Parses users' files with source positions, reports findings, and changes files through edit plans. */
@NullMarked
package dev.hookbeans.document;

import org.jspecify.annotations.NullMarked;
