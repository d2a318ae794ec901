package dev.okele.llm;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.okele.extract.web.NoteCache;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** One model's answers by request: the recent ones in memory, and all in a folder if there is one. Thread-safe. */
final class AnswerCache {
    private static final int BYTES_IN_MEMORY = 32 << 20;
    private static final int BYTES_PER_ENTRY = 150;

    private final String scope;
    private final Optional<NoteCache> folder;
    private final CallMeter meter;
    private final Cache<HashCode, byte[]> recent = CacheBuilder.newBuilder()
            .maximumWeight(BYTES_IN_MEMORY)
            .<HashCode, byte[]>weigher((request, answer) -> BYTES_PER_ENTRY + answer.length)
            .build();

    /** @param scope tells the model from others that share the folder */
    AnswerCache(String scope, Optional<NoteCache> folder, CallMeter meter) {
        this.scope = scope;
        this.folder = folder;
        this.meter = meter;
    }

    Optional<byte[]> get(String request) {
        HashCode key = key(request);
        return Optional.ofNullable(recent.getIfPresent(key)).or(() -> {
            Optional<byte[]> kept = folder.flatMap(notes -> notes.get(key.toString()));
            kept.ifPresent(answer -> {
                meter.noteCached();
                recent.put(key, answer);
            });
            return kept;
        });
    }

    void put(String request, byte[] answer) throws NoAnswerException {
        HashCode key = key(request);
        recent.put(key, answer);
        try {
            if (folder.isPresent()) {
                folder.get().put(key.toString(), answer);
            }
        } catch (IOException failure) {
            throw meter.failure("its answer could not be cached: " + failure.getMessage());
        }
    }

    private HashCode key(String request) {
        return Hashing.sha256().hashString(scope + "\n" + request, StandardCharsets.UTF_8);
    }
}
