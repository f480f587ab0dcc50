package shaderstat.harness.driver;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.harness.Build;
import shaderstat.harness.cache.CacheFile;

/**
 * Which driver a launch leads to. Finding out takes a child process and a read of every library, so the answer is kept
 * in the cache for as long as none of the files behind it is touched.
 *
 * @param content the fingerprint of those files
 * @param stamp their {@link DriverFiles#stamp}
 */
record DriverIdentity(DeviceReport device, String content, String stamp, DriverFiles files) {
    private static final int FIXED_FIELDS = 8;

    static DriverIdentity of(DeviceReport device, DriverLaunch launch) {
        DriverFiles files = DriverFiles.find(device.libraries(), launch.environment());
        String stamp = files.stamp().toString();
        return new DriverIdentity(device, files.content().toString(), stamp, files);
    }

    static Optional<DriverIdentity> recall(CacheFile cache, DriverLaunch launch) {
        List<byte[]> memos = new ArrayList<>();
        cache.read(fingerprint(launch), memos::add);
        if (memos.isEmpty() || memos.get(memos.size() - 1).length == 0) {
            return Optional.empty();
        }
        List<String> memo = List.of(new String(memos.get(memos.size() - 1), StandardCharsets.UTF_8).split("\0", -1));
        DriverFiles files = DriverFiles.of(memo.subList(FIXED_FIELDS, memo.size()), launch.environment());
        DeviceReport device = new DeviceReport(
                memo.get(0),
                memo.get(1),
                memo.get(2),
                memo.get(3).lines().toList(),
                memo.get(4).lines().toList());
        DriverIdentity identity = new DriverIdentity(device, memo.get(5), memo.get(6), files);
        boolean current = identity.isUntouched()
                && files.searchStamp(launch.searched()).toString().equals(memo.get(7));
        return current ? Optional.of(identity) : Optional.empty();
    }

    void remember(CacheFile cache, DriverLaunch launch) {
        List<String> memo = new ArrayList<>(List.of(
                device.name(),
                device.driver(),
                device.id(),
                String.join("\n", device.traits()),
                String.join("\n", device.libraries()),
                content,
                stamp,
                files.searchStamp(launch.searched()).toString()));
        memo.addAll(files.paths());
        cache.append(fingerprint(launch), String.join("\0", memo).getBytes(StandardCharsets.UTF_8));
    }

    static void forget(CacheFile cache, DriverLaunch launch) {
        cache.append(fingerprint(launch), new byte[0]);
    }

    /** Whether a child that has just started runs this same driver. */
    boolean describes(DeviceReport child) {
        return child.name().equals(device.name()) && files.paths().containsAll(child.libraries()) && isUntouched();
    }

    /** Covers all that the driver's results depend on, but for the job. */
    Fingerprint key(DriverLaunch launch) {
        return new Hasher()
                .put(fingerprint(launch))
                .put(device.name())
                .put(device.id())
                .put(device.driver())
                .put(content)
                .finish();
    }

    private boolean isUntouched() {
        return files.stamp().toString().equals(stamp);
    }

    private static Fingerprint fingerprint(DriverLaunch launch) {
        return launch.hashInto(new Hasher().put(Build.withoutPasses())).finish();
    }
}
