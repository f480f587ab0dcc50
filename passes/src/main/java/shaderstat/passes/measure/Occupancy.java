package shaderstat.passes.measure;

/**
 * How many waves fit on a SIMD, and what keeps one more out.
 *
 * @param used how much of the limiting resource the shader needs: registers, or bytes of LDS
 * @param excess how much less of it would lift this limit to {@code nextWaves}; 0 at the hardware's cap
 */
public record Occupancy(int maxWaves, int waveSize, Limiter limiter, long used, long excess, int nextWaves) {
    /** The resource that runs out first. */
    public enum Limiter {
        WAVE_SLOTS,
        VGPRS,
        SGPRS,
        LDS
    }

    /** One sentence for a user. */
    public String describe() {
        String waves = maxWaves + " waves (wave" + waveSize + "), ";
        String unit =
                switch (limiter) {
                    case WAVE_SLOTS -> "";
                    case VGPRS -> " VGPRs";
                    case SGPRS -> " SGPRs";
                    case LDS -> " bytes of LDS";
                };
        return limiter == Limiter.WAVE_SLOTS
                ? waves + "the most that the hardware holds"
                : waves + "limited by " + used + unit + "; " + excess + " fewer would allow " + nextWaves;
    }
}
