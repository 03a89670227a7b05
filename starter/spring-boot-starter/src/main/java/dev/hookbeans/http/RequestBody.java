package dev.hookbeans.http;

import dev.hookbeans.Limits;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * A request's body, charged to its caller's {@link RateLimiter}. Only a few of the server's threads may block on bodies
 * that have not arrived; further ones are read by non-blocking I/O, so stalled connections occupy no thread. The body of
 * a rejected request is read the same way and discarded, because the server would otherwise block to skip it.
 */
final class RequestBody implements AutoCloseable {

    private static final int CHUNK_BYTES = 8 << 10;

    private ByteArrayOutputStream content = new ByteArrayOutputStream();
    private @Nullable RateLimiter limiter;
    private long reservedBytes;

    /**
     * Creates a body of {@code declaredBytes}. If {@code limiter} is null or rejects the request, the content is
     * discarded.
     */
    RequestBody(@Nullable RateLimiter limiter, long declaredBytes) {
        this.reservedBytes = Math.clamp(declaredBytes, 0, Limits.EVENT_BYTES);
        this.limiter = limiter != null && limiter.tryAcquire(reservedBytes) ? limiter : null;
    }

    /** Returns true if the body has been read. Otherwise the request is dispatched again when it has arrived. */
    boolean read(HttpServletRequest request, Semaphore blockingReads) throws IOException {
        ServletInputStream input = request.getInputStream();
        long declaredBytes = request.getContentLengthLong();
        if (!request.isAsyncSupported() || (declaredBytes >= 0 && input.available() >= declaredBytes)) {
            readBlocking(input);
            return true;
        }
        if (blockingReads.tryAcquire()) {
            try {
                readBlocking(input);
                return true;
            } finally {
                blockingReads.release();
            }
        }
        AsyncContext context = request.startAsync();
        NonBlockingReader reader = new NonBlockingReader(context, input);
        context.setTimeout(Limits.REQUEST_BODY.toMillis());
        context.addListener(reader);
        input.setReadListener(reader);
        return false;
    }

    /** Returns the content, at most one byte more than {@link Limits#EVENT_BYTES}; null if it was discarded. */
    synchronized byte @Nullable [] getContent() {
        return limiter == null ? null : content.toByteArray();
    }

    private void readBlocking(ServletInputStream input) throws IOException {
        long deadlineNanos = System.nanoTime() + Limits.REQUEST_BODY.toNanos();
        byte[] chunk = new byte[CHUNK_BYTES];
        for (int count = input.read(chunk); count >= 0; count = input.read(chunk)) {
            append(chunk, count);
            if (System.nanoTime() - deadlineNanos > 0) {
                throw new SocketTimeoutException("The request body did not arrive within " + Limits.REQUEST_BODY);
            }
        }
    }

    private synchronized void append(byte[] chunk, int count) {
        if (limiter == null) {
            return;
        }
        int retainedCount = Math.min(count, Limits.EVENT_BYTES + 1 - content.size());
        long additionalBytes =
                Math.max(0, Math.min(content.size() + retainedCount, Limits.EVENT_BYTES) - reservedBytes);
        if (limiter.tryReserveBytes(additionalBytes)) {
            reservedBytes += additionalBytes;
            content.write(chunk, 0, retainedCount);
        } else {
            close();
        }
    }

    /** Discards the content and releases its bytes. */
    @Override
    public synchronized void close() {
        if (limiter != null) {
            limiter.release(reservedBytes);
            limiter = null;
            content = new ByteArrayOutputStream();
        }
    }

    private final class NonBlockingReader implements ReadListener, AsyncListener {

        private final AsyncContext context;
        private final ServletInputStream input;

        NonBlockingReader(AsyncContext context, ServletInputStream input) {
            this.context = context;
            this.input = input;
        }

        @Override
        public void onDataAvailable() throws IOException {
            byte[] chunk = new byte[CHUNK_BYTES];
            int count;
            while (input.isReady() && (count = input.read(chunk)) >= 0) {
                append(chunk, count);
            }
        }

        @Override
        public void onAllDataRead() {
            context.dispatch();
        }

        @Override
        public void onError(Throwable failure) {
            abort(HttpServletResponse.SC_BAD_REQUEST);
        }

        @Override
        public void onTimeout(AsyncEvent event) {
            abort(HttpServletResponse.SC_REQUEST_TIMEOUT);
        }

        private void abort(int status) {
            close();
            ((HttpServletResponse) context.getResponse()).setStatus(status);
            context.complete();
        }

        @Override
        public void onComplete(AsyncEvent event) {
            close();
        }

        @Override
        public void onError(AsyncEvent event) {
            close();
        }

        @Override
        public void onStartAsync(AsyncEvent event) {}
    }
}
