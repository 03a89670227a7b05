/** The loopback protocol between the relay scripts and the daemon, with its server and client. */
@NullMarked
package dev.hookbeans.relay.internal;

import org.jspecify.annotations.NullMarked;
