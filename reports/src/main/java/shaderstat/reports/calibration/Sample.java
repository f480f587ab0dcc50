package shaderstat.reports.calibration;

/** One statistic of one shader, or its change, as the model and the driver give it. */
public record Sample(String shader, double model, double driver) {
    /** Signed, as a share of the driver's figure. Where that is 0, an error of 1 counts as 100%. */
    public double error() {
        return (model - driver) / (driver == 0 ? 1 : Math.abs(driver));
    }
}
