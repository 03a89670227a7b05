package dev.hookbeans.console.view;

import dev.hookbeans.console.RequestRejectedException;
import dev.hookbeans.document.DocumentException;
import dev.hookbeans.store.StoreException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.UncheckedIOException;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.servlet.ModelAndView;

/** Renders expected failures. A form submission gets a dialog, so that the form's input is preserved. */
@ControllerAdvice
class ConsoleExceptionHandler {

    @ExceptionHandler
    ModelAndView handleRejection(RequestRejectedException rejection, HttpServletRequest request) {
        return renderProblem(rejection, rejection.getStatus(), request);
    }

    /**
     * Renders a file error. A parse error quotes the file, so it is shown only if the access policy allows reading that
     * file.
     */
    @ExceptionHandler
    ModelAndView handleDocumentFailure(DocumentException failure, HttpServletRequest request) {
        try {
            if (failure instanceof DocumentException.Parse
                    && request.getAttribute("formatter") instanceof ViewFormatter formatter) {
                formatter.accessPolicy().requireReadable(failure.origin().file());
            }
            return handleStorageFailure(failure, request);
        } catch (RequestRejectedException rejection) {
            return handleRejection(rejection, request);
        }
    }

    @ExceptionHandler({StoreException.class, UncheckedIOException.class})
    ModelAndView handleStorageFailure(RuntimeException failure, HttpServletRequest request) {
        return renderProblem(failure, HttpStatus.CONFLICT, request);
    }

    private static ModelAndView renderProblem(RuntimeException cause, HttpStatus status, HttpServletRequest request) {
        boolean inDialog = "dialog#review".equals(request.getHeader("HX-Target"));
        return new ModelAndView(inDialog ? "problem :: dialog-content" : "problem", inDialog ? HttpStatus.OK : status)
                .addObject("message", cause.getMessage());
    }
}
