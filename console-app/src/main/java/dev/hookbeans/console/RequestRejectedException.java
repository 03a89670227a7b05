package dev.hookbeans.console;

import org.springframework.http.HttpStatus;

/** Thrown when a request is invalid, forbidden or names something missing. The message is shown to the user. */
public final class RequestRejectedException extends RuntimeException {

    private final HttpStatus status;

    private RequestRejectedException(HttpStatus status, String message) {
        super(message);
        this.status = status;
    }

    public static RequestRejectedException invalid(String message) {
        return new RequestRejectedException(HttpStatus.BAD_REQUEST, message);
    }

    public static RequestRejectedException forbidden(String message) {
        return new RequestRejectedException(HttpStatus.FORBIDDEN, message);
    }

    public static RequestRejectedException notFound(String message) {
        return new RequestRejectedException(HttpStatus.NOT_FOUND, message);
    }

    public HttpStatus getStatus() {
        return status;
    }
}
