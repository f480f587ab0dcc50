package shaderstat.ir.spirv;

import shaderstat.ir.Instr;
import shaderstat.ir.Op;

/** The inverse trigonometric functions, which no GPU has, as polynomials. */
final class InverseTrigonometry {
    /** acos(x) / sqrt(1 - x) on [0, 1], to 7e-5: Abramowitz and Stegun, 4.4.45. Highest power first. */
    private static final double[] ARC_COSINE = {-0.0187293, 0.0742610, -0.2121144, 1.5707288};

    /** asin(x) / x in powers of x squared, from its Taylor series; good to 2e-5 below 1/2. */
    private static final double[] SMALL_ARC_SINE = {35.0 / 1152, 5.0 / 112, 3.0 / 40, 1.0 / 6, 1};

    /** atan(x) / x on [0, 1] in powers of x squared, to 2e-6: Hastings' approximation. */
    private static final double[] ARC_TANGENT = {
        -0.01172120, 0.05265332, -0.11643287, 0.19354346, -0.33262347, 0.99997726
    };

    private final Emitter emitter;

    InverseTrigonometry(Emitter emitter) {
        this.emitter = emitter;
    }

    Instr arcCosine(Instr x) {
        return reflectIf(isNegative(x), Math.PI, arcCosineOfMagnitude(x));
    }

    Instr arcSine(Instr x) {
        Instr large = emitter.sub(emitter.real(Math.PI / 2, x), arcCosineOfMagnitude(x));
        // That difference cancels near zero, where the series does better.
        Instr small = emitter.mul(x, polynomial(SMALL_ARC_SINE, emitter.mul(x, x)));
        Instr isSmall = emitter.alu(Op.FLT, emitter.alu(Op.FABS, x), emitter.real(0.5, x));
        return emitter.select(isSmall, small, withSignOf(x, large));
    }

    Instr arcTangent(Instr x) {
        return withSignOf(x, firstQuadrant(emitter.alu(Op.FABS, x), emitter.real(1, x)));
    }

    Instr arcTangent(Instr y, Instr x) {
        Instr angle = firstQuadrant(emitter.alu(Op.FABS, y), emitter.alu(Op.FABS, x));
        return withSignOf(y, reflectIf(isNegative(x), Math.PI, angle));
    }

    private Instr firstQuadrant(Instr y, Instr x) {
        Instr ratio = emitter.div(emitter.alu(Op.FMIN, x, y), emitter.alu(Op.FMAX, x, y));
        Instr angle = emitter.mul(ratio, polynomial(ARC_TANGENT, emitter.mul(ratio, ratio)));
        return reflectIf(emitter.alu(Op.FLT, x, y), Math.PI / 2, angle);
    }

    private Instr arcCosineOfMagnitude(Instr x) {
        Instr magnitude = emitter.alu(Op.FABS, x);
        Instr root = emitter.alu(Op.FSQRT, emitter.sub(emitter.real(1, x), magnitude));
        return emitter.mul(root, polynomial(ARC_COSINE, magnitude));
    }

    private Instr isNegative(Instr x) {
        return emitter.alu(Op.FLT, x, emitter.real(0, x));
    }

    private Instr withSignOf(Instr x, Instr magnitude) {
        return emitter.select(isNegative(x), emitter.alu(Op.FNEG, magnitude), magnitude);
    }

    private Instr reflectIf(Instr condition, double whole, Instr angle) {
        return emitter.select(condition, emitter.sub(emitter.real(whole, angle), angle), angle);
    }

    private Instr polynomial(double[] coefficients, Instr x) {
        Instr sum = emitter.real(coefficients[0], x);
        for (int i = 1; i < coefficients.length; i++) {
            sum = emitter.add(emitter.mul(sum, x), emitter.real(coefficients[i], x));
        }
        return sum;
    }
}
