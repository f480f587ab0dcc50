package shaderstat.harness.backend;

import java.util.BitSet;
import java.util.List;

/** The ways in which the compilers of two runs were set up otherwise, numbered from 0. */
public interface Differences {
    int count();

    String describe(int difference);

    /** A back end with a target for each set: the first run's compiler, with those differences applied. */
    Backend open(List<BitSet> sets);

    /** How many sets are best given to one back end. */
    int batchSize();
}
