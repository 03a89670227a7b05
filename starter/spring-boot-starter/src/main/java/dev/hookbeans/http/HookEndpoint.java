package dev.hookbeans.http;

import dev.hookbeans.Limits;
import dev.hookbeans.UserEnvironment;
import dev.hookbeans.agent.AgentProfile;
import dev.hookbeans.agent.HookCommandOutput;
import dev.hookbeans.dispatch.DispatchRequest;
import dev.hookbeans.dispatch.Dispatcher;
import dev.hookbeans.dispatch.Outcome;
import dev.hookbeans.event.DecisionType;
import dev.hookbeans.event.HookException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.util.MultiValueMap;
import org.springframework.web.HttpRequestHandler;
import org.springframework.web.util.UriComponentsBuilder;

/**
 * Handles {@code POST /hookbeans/hooks/{agent}}. The status is 200, or 422 where a command hook would exit with a
 * non-zero code. It reads and writes raw bytes, independently of the host's message converters.
 */
final class HookEndpoint implements HttpRequestHandler {

    static final String PATH = "/hookbeans/hooks/{agent}";

    private static final int EXIT_CODE_STATUS = 422;

    private static final String PENDING_ATTRIBUTE = PendingRequest.class.getName();

    /**
     * A request whose body is being read.
     *
     * @param caller null if the request is not authenticated
     */
    private record PendingRequest(@Nullable String caller, RequestBody body) {}

    /** The environment of remote events. {@code HOME} is {@code ~}, so that the caller's home paths stay unexpanded. */
    private static final UserEnvironment REMOTE =
            new UserEnvironment(Map.of("HOME", "~"), UserEnvironment.OperatingSystem.LINUX);

    private final Dispatcher dispatcher;
    private final CallerAuthenticator callers;
    private final int eventsPerSecond;
    private final Map<String, RateLimiter> rateLimiters = new ConcurrentHashMap<>();
    private final Semaphore blockingReads = new Semaphore(4);

    HookEndpoint(Dispatcher dispatcher, CallerAuthenticator callers, int eventsPerSecond) {
        this.dispatcher = dispatcher;
        this.callers = callers;
        this.eventsPerSecond = eventsPerSecond;
    }

    @Override
    public void handleRequest(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (request.getAttribute(PENDING_ATTRIBUTE) instanceof PendingRequest pending) {
            respond(pending, request, response);
            return;
        }
        String caller = callers.authenticate(request).orElse(null);
        RateLimiter limiter = caller == null || !isPost(request) || isFromWebPage(request)
                ? null
                : rateLimiters.computeIfAbsent(caller, _ -> new RateLimiter(eventsPerSecond, System::nanoTime));
        PendingRequest pending = new PendingRequest(caller, new RequestBody(limiter, request.getContentLengthLong()));
        request.setAttribute(PENDING_ATTRIBUTE, pending);
        try {
            if (pending.body().read(request, blockingReads)) {
                respond(pending, request, response);
            }
        } catch (IOException _) {
            response.setStatus(HttpStatus.REQUEST_TIMEOUT.value());
        } finally {
            if (!request.isAsyncStarted()) {
                pending.body().close();
            }
        }
    }

    private void respond(PendingRequest pending, HttpServletRequest request, HttpServletResponse response) {
        try (RequestBody body = pending.body()) {
            byte[] payload = body.getContent();
            if (pending.caller() == null) {
                response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
                rejectRequest(response, HttpStatus.UNAUTHORIZED, "The token is missing or wrong.");
            } else if (!isPost(request)) {
                response.setHeader(HttpHeaders.ALLOW, "POST");
                rejectRequest(response, HttpStatus.METHOD_NOT_ALLOWED, "The request method must be POST.");
            } else if (isFromWebPage(request)) {
                rejectRequest(response, HttpStatus.FORBIDDEN, "Web pages may not send events.");
            } else if (payload == null) {
                rejectRateLimited(response);
            } else {
                dispatchEvent(pending.caller(), payload, request, response);
            }
        }
    }

    private static boolean isPost(HttpServletRequest request) {
        return request.getMethod().equals("POST");
    }

    /**
     * Whether {@code request} has an Origin header. No agent sends one, and a web page could use the host's session
     * cookie.
     */
    private static boolean isFromWebPage(HttpServletRequest request) {
        return request.getHeader(HttpHeaders.ORIGIN) != null;
    }

    private void rejectRateLimited(HttpServletResponse response) {
        response.setHeader(HttpHeaders.RETRY_AFTER, "1");
        rejectRequest(
                response,
                HttpStatus.TOO_MANY_REQUESTS,
                "One caller may send " + eventsPerSecond + " events a second, and " + (Limits.CALLER_BYTES >> 20)
                        + " MiB at once.");
    }

    private void dispatchEvent(
            String caller, byte[] payload, HttpServletRequest request, HttpServletResponse response) {
        AgentProfile agent;
        try {
            String path = request.getRequestURI();
            agent = AgentProfile.named(path.substring(path.lastIndexOf('/') + 1));
        } catch (IllegalArgumentException unknown) {
            rejectRequest(response, HttpStatus.NOT_FOUND, "" + unknown.getMessage());
            return;
        }
        // Not getParameter, which would consume a form-encoded body as parameters.
        MultiValueMap<String, String> query = UriComponentsBuilder.newInstance()
                .query(request.getQueryString())
                .build()
                .getQueryParams();
        DispatchRequest dispatchRequest = new DispatchRequest(
                agent, payload, REMOTE, query.getFirst("event"), !query.containsKey("open"), caller);
        dispatcher.dispatch(dispatchRequest, outcome -> sendOutcome(outcome, response));
    }

    private static void sendOutcome(Outcome outcome, HttpServletResponse response) {
        HookException unreadable = outcome.inputError();
        HookCommandOutput output = outcome.response();
        if (unreadable != null && outcome.answer().verdict() == DecisionType.PASS) {
            int status = unreadable.kind() == HookException.Kind.TOO_LARGE ? 413 : 400;
            sendResponse(
                    response, status, MediaType.TEXT_PLAIN_VALUE, "Not an event: " + unreadable.getMessage() + ".");
        } else if (output.exitCode() == 0) {
            sendResponse(response, 200, MediaType.APPLICATION_JSON_VALUE, output.stdout());
        } else {
            sendResponse(response, EXIT_CODE_STATUS, MediaType.TEXT_PLAIN_VALUE, output.stderr());
        }
    }

    private static void rejectRequest(HttpServletResponse response, HttpStatus status, String message) {
        sendResponse(response, status.value(), MediaType.TEXT_PLAIN_VALUE, message);
    }

    private static void sendResponse(HttpServletResponse response, int status, String type, String text) {
        byte[] body = text.getBytes(StandardCharsets.UTF_8);
        response.setStatus(status);
        response.setContentType(type + ";charset=UTF-8");
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setContentLength(body.length);
        try {
            response.getOutputStream().write(body);
            response.flushBuffer();
        } catch (IOException _) {
            // The agent has stopped waiting. The event is still recorded.
        }
    }
}
