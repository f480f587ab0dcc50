package shaderstat.harness.backend;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import shaderstat.corpus.job.Job;
import shaderstat.stats.InputException;

/** Several back ends as one. */
public final class MixedBackend implements Backend {
    private final List<Backend> owners;
    private final List<Backend> distinct;
    private final List<Target> targets = new ArrayList<>();

    /** @param owners the back end of each target; each gives its own targets in their order */
    public MixedBackend(List<Backend> owners) {
        this.owners = List.copyOf(owners);
        distinct = owners.stream().distinct().toList();
        for (int i = 0; i < owners.size(); i++) {
            targets.add(owners.get(i).targets().get(Collections.frequency(owners.subList(0, i), owners.get(i))));
        }
    }

    @Override
    public List<Target> targets() {
        return targets;
    }

    @Override
    public List<Job> split(Job job) {
        return split(job, 0);
    }

    @Override
    public List<Job> split(Job job, int target) {
        return owners.get(target).split(job);
    }

    @Override
    public List<Outcome> compile(Job part, List<Target> wanted) {
        Outcome[] outcomes = new Outcome[wanted.size()];
        for (Backend backend : distinct) {
            int[] places = IntStream.range(0, wanted.size())
                    .filter(i -> backend.targets().contains(wanted.get(i)))
                    .toArray();
            List<Outcome> own = compile(
                    backend, part, IntStream.of(places).mapToObj(wanted::get).toList());
            for (int i = 0; i < places.length; i++) {
                outcomes[places[i]] = own.get(i);
            }
        }
        return List.of(outcomes);
    }

    /** What one back end throws is no outcome of the other's. */
    private static List<Outcome> compile(Backend backend, Job part, List<Target> wanted) {
        try {
            return wanted.isEmpty() ? List.of() : backend.compile(part, wanted);
        } catch (InputException mistake) {
            throw mistake;
        } catch (RuntimeException | StackOverflowError e) {
            return Collections.nCopies(wanted.size(), Outcome.of(e));
        }
    }

    @Override
    public Duration patience() {
        return Collections.max(distinct.stream().map(Backend::patience).toList());
    }

    @Override
    public void close() {
        distinct.forEach(Backend::close);
    }
}
