package shaderstat.harness.vulkan;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.harness.Build;
import shaderstat.harness.cache.CacheFile;
import shaderstat.harness.vulkan.child.Reply;

/**
 * Which driver an environment leads to. Finding out takes a child process and a read of every library, so the answer
 * is kept in the cache for as long as none of the files behind it is touched.
 *
 * @param content the fingerprint of those files
 * @param stamp their {@link DriverFiles#stamp}
 */
record DriverIdentity(
        String device,
        String driver,
        String pciId,
        boolean linksLibraries,
        String content,
        String stamp,
        DriverFiles files) {
    private static final int FIXED_FIELDS = 7;

    static DriverIdentity of(Reply.Ready ready, Map<String, String> environment) {
        DriverFiles files = DriverFiles.find(ready.libraries(), environment);
        String stamp = files.stamp().toString();
        return new DriverIdentity(
                ready.device(),
                ready.driver(),
                ready.pciId(),
                ready.linksLibraries(),
                files.content().toString(),
                stamp,
                files);
    }

    static Optional<DriverIdentity> recall(CacheFile cache, Map<String, String> environment) {
        List<byte[]> memos = new ArrayList<>();
        cache.read(fingerprint(environment), memos::add);
        if (memos.isEmpty() || memos.get(memos.size() - 1).length == 0) {
            return Optional.empty();
        }
        List<String> memo = List.of(new String(memos.get(memos.size() - 1), StandardCharsets.UTF_8).split("\0", -1));
        DriverFiles files = DriverFiles.of(memo.subList(FIXED_FIELDS, memo.size()), environment);
        DriverIdentity identity = new DriverIdentity(
                memo.get(0),
                memo.get(1),
                memo.get(2),
                Boolean.parseBoolean(memo.get(3)),
                memo.get(4),
                memo.get(5),
                files);
        boolean current = identity.isUntouched()
                && files.searchStamp(environment).toString().equals(memo.get(6));
        return current ? Optional.of(identity) : Optional.empty();
    }

    void remember(CacheFile cache, Map<String, String> environment) {
        String searchStamp = files.searchStamp(environment).toString();
        List<String> memo = new ArrayList<>(
                List.of(device, driver, pciId, Boolean.toString(linksLibraries), content, stamp, searchStamp));
        memo.addAll(files.paths());
        cache.append(fingerprint(environment), String.join("\0", memo).getBytes(StandardCharsets.UTF_8));
    }

    static void forget(CacheFile cache, Map<String, String> environment) {
        cache.append(fingerprint(environment), new byte[0]);
    }

    /** Whether a child that has just started runs this same driver. */
    boolean describes(Reply.Ready child) {
        return child.device().equals(device) && files.paths().containsAll(child.libraries()) && isUntouched();
    }

    /** Covers all that the driver's results depend on, but for the pipeline. */
    Fingerprint key(Map<String, String> environment) {
        return new Hasher()
                .put(fingerprint(environment))
                .put(device)
                .put(pciId)
                .put(driver)
                .put(content)
                .finish();
    }

    private boolean isUntouched() {
        return files.stamp().toString().equals(stamp);
    }

    private static Fingerprint fingerprint(Map<String, String> environment) {
        Hasher hasher = new Hasher().put(Build.withoutPasses());
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            hasher.put(variable.getKey()).put(variable.getValue());
        }
        return hasher.finish();
    }
}
