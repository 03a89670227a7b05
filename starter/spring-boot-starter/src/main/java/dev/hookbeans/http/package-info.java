/** The HTTP route: the dispatcher on the host application's Spring MVC server, for a whole team. */
@NullMarked
package dev.hookbeans.http;

import org.jspecify.annotations.NullMarked;
