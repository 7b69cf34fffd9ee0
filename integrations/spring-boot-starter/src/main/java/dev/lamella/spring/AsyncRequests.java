package dev.lamella.spring;

import dev.lamella.api.ModContext;
import dev.lamella.api.Registration;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.async.AsyncRequestTimeoutException;
import org.springframework.web.context.request.async.DeferredResult;
import org.springframework.web.context.request.async.DeferredResultProcessingInterceptor;
import org.springframework.web.context.request.async.WebAsyncUtils;

/**
 * The requests that one version of a mod has begun to answer asynchronously. Each counts as a call until it is complete, so an update waits
 * for it. A stream of server-sent events may never end, so an update completes it after a second, and its client connects again.
 */
final class AsyncRequests implements DeferredResultProcessingInterceptor, AutoCloseable {
    private static final String RESULT = AsyncRequests.class.getName() + ".result";
    private static final String OPEN = AsyncRequests.class.getName() + ".open";

    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final ModContext mod;
    private final Set<Open> open = ConcurrentHashMap.newKeySet();
    /** Since when an update has been waiting. Only the thread that calls {@link #endStreams} uses it. */
    private OptionalLong waitingSince = OptionalLong.empty();

    AsyncRequests(ModContext mod) {
        this.mod = mod;
    }

    /** Call this before the request is dispatched. */
    void prepare(HttpServletRequest request) {
        WebAsyncUtils.getAsyncManager(request).registerDeferredResultInterceptor(RESULT, this);
    }

    @Override
    public <T> void beforeConcurrentHandling(NativeWebRequest request, DeferredResult<T> result) {
        request.setAttribute(RESULT, result, RequestAttributes.SCOPE_REQUEST);
    }

    /** Call this after a dispatch that has left the request open, while the thread is still inside the mod. */
    void follow(HttpServletRequest request, HttpServletResponse response) {
        if (!(request.getAttribute(OPEN) instanceof Open)) {
            var added = new Open(mod.mods().enterAsync(mod.name()));
            open.add(added);
            request.setAttribute(OPEN, added);
            request.getAsyncContext().addListener(added);
        }
        Open followed = (Open) request.getAttribute(OPEN);
        followed.isStream = String.valueOf(response.getContentType()).startsWith(MediaType.TEXT_EVENT_STREAM_VALUE);
        followed.result = (DeferredResult<?>) request.getAttribute(RESULT);
    }

    /** Whether the version has stopped while the request was waiting for its result. */
    static boolean wasCutOff(HttpServletRequest request) {
        return request.getAttribute(OPEN) instanceof Open followed && followed.wasCutOff;
    }

    /** Ends the streams if an update has been waiting for this version for long enough. */
    void endStreams(boolean isAwaited) {
        if (!isAwaited) {
            waitingSince = OptionalLong.empty();
        } else if (waitingSince.isEmpty()) {
            waitingSince = OptionalLong.of(System.nanoTime());
        } else if (System.nanoTime() - waitingSince.getAsLong() > GRACE_NANOS) {
            open.stream().filter(request -> request.isStream).forEach(Open::end);
        }
    }

    /** Ends what is still open, and gives those responses a moment while the mod's beans still exist. */
    @Override
    public void close() throws InterruptedException {
        List<Open> left = List.copyOf(open);
        left.forEach(Open::end);
        long end = System.nanoTime() + GRACE_NANOS;
        for (Open request : left) {
            var unused = request.completed.await(end - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
    }

    private final class Open implements AsyncListener {
        final CountDownLatch completed = new CountDownLatch(1);
        volatile boolean isStream;
        volatile boolean wasCutOff;
        volatile @Nullable DeferredResult<?> result;

        private final Registration call;

        Open(Registration call) {
            this.call = call;
        }

        /** A stream ends as if its emitter had completed. Any other request gets the answer of a time-out, which is 503. */
        void end() {
            DeferredResult<?> pending = result;
            if (pending != null && isStream) {
                pending.setResult(null);
            } else if (pending != null && !pending.isSetOrExpired()) {
                wasCutOff = true;
                pending.setErrorResult(new AsyncRequestTimeoutException());
            }
        }

        @Override
        public void onComplete(AsyncEvent event) {
            open.remove(this);
            call.close();
            completed.countDown();
        }

        @Override
        public void onStartAsync(AsyncEvent event) {
            event.getAsyncContext().addListener(this);
        }

        /** The container completes the request next. */
        @Override
        public void onTimeout(AsyncEvent event) {}

        /** The container completes the request next. */
        @Override
        public void onError(AsyncEvent event) {}
    }
}
