package shaderstat.stats.chip;

/**
 * The highest occupancy figure that a chip's driver reports.
 *
 * @param most in waves, warps or threads; 0 if it reports none
 * @param countsWave32 whether a wave of 64 counts as two
 */
public record WaveLimit(int most, boolean countsWave32) {
    static final WaveLimit UNKNOWN = new WaveLimit(0, false);

    /** Takes {@code 10}, {@code 16 per 32} or nothing. */
    static WaveLimit parse(String text) {
        String[] words = text.split(" ", -1);
        return text.isEmpty() ? UNKNOWN : new WaveLimit(Integer.parseInt(words[0]), words.length > 1);
    }
}
