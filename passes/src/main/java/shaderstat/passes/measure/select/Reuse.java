package shaderstat.passes.measure.select;

import shaderstat.passes.measure.flat.Listing;

/**
 * Stands in for value numbering over the instructions that selection adds: work done for a value is not repeated while
 * its result is in scope.
 */
final class Reuse {
    private final Listing listing;

    /** By value: the region in which the work was last done, plus one. Most shaders never need the table. */
    private int[] regions = {};

    Reuse(Listing listing) {
        this.listing = listing;
    }

    /** Whether the work for {@code value} has to be done in this region; if so, it now counts as done. */
    boolean isNeeded(int value, int region) {
        if (regions.length == 0) {
            regions = new int[listing.size];
        }
        int earlier = regions[value] - 1;
        if (earlier >= 0 && earlier <= region && region < listing.closerOf(earlier)) {
            return false;
        }
        regions[value] = region + 1;
        return true;
    }
}
