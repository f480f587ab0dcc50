package shaderstat.passes.measure.registers;

/**
 * How many waves fit on a SIMD, and what keeps one more out.
 *
 * @param used how much of the limiting resource the shader has: registers, or bytes of LDS
 * @param excess how much less of it would lift its limit; 0 at the hardware's cap
 * @param nextWaves the waves that would fit then, which are no more if another resource is as tight
 */
public record Occupancy(int maxWaves, int waveSize, Limiter limiter, long used, long excess, int nextWaves) {
    /** The resource that runs out first. */
    public enum Limiter {
        WAVE_SLOTS("wave slots"),
        VGPRS("VGPRs"),
        SGPRS("SGPRs"),
        LDS("bytes of LDS");

        private final String unit;

        Limiter(String unit) {
            this.unit = unit;
        }
    }

    /** One sentence for a user. */
    public String describe() {
        String waves = maxWaves + " waves (wave" + waveSize + "), ";
        if (limiter == Limiter.WAVE_SLOTS) {
            return waves + "the most that the hardware holds";
        }
        return waves + "limited by " + used + " " + limiter.unit
                + (nextWaves > maxWaves
                        ? "; " + excess + " fewer would allow " + nextWaves
                        : ", and as much by another resource");
    }
}
