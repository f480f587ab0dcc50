package shaderstat.reports.calibration;

import java.util.ArrayList;
import java.util.List;
import shaderstat.stats.Statistic;

/**
 * Whether the model judges edits as the driver does, in one statistic. A side reports an edit that moves its figure by
 * over 2%, and the other side bears that out if its own figure moves the same way by over 1%.
 *
 * @param changes the edits that the driver reports, of which the model has {@code caught} some
 * @param alarms the edits that the model reports, of which some are {@code trueAlarms}
 * @param after the figures after the edits, for the shaders that are large enough to count
 */
public record EditAgreement(Statistic statistic, int changes, int caught, int alarms, int trueAlarms, Agreement after) {
    private static final double REPORTED = 0.02;
    private static final double BORNE_OUT = 0.01;

    /** Takes all rows that were edited, and those among them whose errors count. */
    static EditAgreement of(Statistic statistic, Side model, Side driver, List<Integer> rows, List<Integer> large) {
        double[] modelMoves = model.moves(statistic, driver.run().table());
        double[] driverMoves = driver.moves(statistic, driver.run().table());
        int changes = 0;
        int caught = 0;
        int alarms = 0;
        int trueAlarms = 0;
        for (int row : rows) {
            if (Double.isNaN(modelMoves[row]) || Double.isNaN(driverMoves[row])) {
                continue;
            }
            if (Math.abs(driverMoves[row]) > REPORTED) {
                changes++;
                caught += bearsOut(modelMoves[row], driverMoves[row]) ? 1 : 0;
            }
            if (Math.abs(modelMoves[row]) > REPORTED) {
                alarms++;
                trueAlarms += bearsOut(driverMoves[row], modelMoves[row]) ? 1 : 0;
            }
        }
        double[] estimates = model.values(statistic, driver.run().table());
        double[] figures = driver.values(statistic, driver.run().table());
        List<Sample> samples = new ArrayList<>();
        for (int row : large) {
            if (!Double.isNaN(modelMoves[row]) && !Double.isNaN(driverMoves[row])) {
                samples.add(new Sample(driver.run().table().name(row), estimates[row], figures[row]));
            }
        }
        return new EditAgreement(statistic, changes, caught, alarms, trueAlarms, new Agreement(statistic, samples));
    }

    private static boolean bearsOut(double move, double reported) {
        return Math.signum(move) == Math.signum(reported) && Math.abs(move) > BORNE_OUT;
    }
}
