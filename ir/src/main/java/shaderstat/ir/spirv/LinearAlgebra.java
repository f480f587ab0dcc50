package shaderstat.ir.spirv;

import shaderstat.ir.Instr;
import shaderstat.ir.Op;

/** Vector and matrix arithmetic on rows of scalars. A matrix is its columns, one after another. */
final class LinearAlgebra {
    private final Emitter emitter;

    LinearAlgebra(Emitter emitter) {
        this.emitter = emitter;
    }

    Instr dot(Instr[] a, Instr[] b) {
        return multiply(a, b, a.length)[0];
    }

    /** The product of two matrices, of which the first has {@code inner} columns and the second that many rows. */
    Instr[] multiply(Instr[] left, Instr[] right, int inner) {
        int rows = left.length / inner;
        Instr[] product = new Instr[rows * (right.length / inner)];
        for (int column = 0; column < right.length / inner; column++) {
            // From the last term to the first: with a position's w of 1, the sum then starts at the translation.
            for (int k = inner - 1; k >= 0; k--) {
                for (int row = 0; row < rows; row++) {
                    int at = column * rows + row;
                    Instr term = emitter.mul(left[k * rows + row], right[column * inner + k]);
                    product[at] = k == inner - 1 ? term : emitter.add(term, product[at]);
                }
            }
        }
        return product;
    }

    static Instr[] transpose(Instr[] matrix, int columns) {
        int rows = matrix.length / columns;
        Instr[] transposed = new Instr[matrix.length];
        for (int at = 0; at < matrix.length; at++) {
            transposed[(at % rows) * columns + at / rows] = matrix[at];
        }
        return transposed;
    }

    Instr[] scale(Op multiply, Instr[] row, Instr factor) {
        Instr[] scaled = new Instr[row.length];
        for (int i = 0; i < row.length; i++) {
            scaled[i] = emitter.alu(multiply, row[i], factor);
        }
        return scaled;
    }

    Instr[] subtract(Instr[] a, Instr[] b) {
        Instr[] difference = new Instr[a.length];
        for (int i = 0; i < a.length; i++) {
            difference[i] = emitter.sub(a[i], b[i]);
        }
        return difference;
    }

    Instr length(Instr[] vector) {
        return vector.length == 1 ? emitter.alu(Op.FABS, vector[0]) : emitter.alu(Op.FSQRT, dot(vector, vector));
    }

    Instr[] normalize(Instr[] vector) {
        if (vector.length == 1) {
            return new Instr[] {emitter.alu(Op.FSIGN, vector[0])};
        }
        return scale(Op.FMUL, vector, emitter.alu(Op.FRSQ, dot(vector, vector)));
    }

    Instr[] cross(Instr[] a, Instr[] b) {
        Instr[] product = new Instr[3];
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3;
            int k = (i + 2) % 3;
            product[i] = emitter.sub(emitter.mul(a[j], b[k]), emitter.mul(a[k], b[j]));
        }
        return product;
    }

    Instr[] faceForward(Instr[] normal, Instr[] incident, Instr[] reference) {
        Instr facing = emitter.alu(Op.FLT, dot(reference, incident), emitter.real(0, normal[0]));
        Instr[] row = new Instr[normal.length];
        for (int i = 0; i < row.length; i++) {
            row[i] = emitter.select(facing, normal[i], emitter.alu(Op.FNEG, normal[i]));
        }
        return row;
    }

    Instr[] reflect(Instr[] incident, Instr[] normal) {
        return subtract(incident, scale(Op.FMUL, normal, emitter.mul(dot(normal, incident), 2)));
    }

    Instr[] refract(Instr[] incident, Instr[] normal, Instr ratio) {
        Instr cosine = dot(normal, incident);
        Instr eta = ratio.bits() == cosine.bits() ? ratio : emitter.convert(Op.F2F, cosine.bits(), ratio);
        Instr one = emitter.real(1, eta);
        Instr zero = emitter.real(0, eta);
        Instr k = emitter.sub(one, emitter.mul(emitter.mul(eta, eta), emitter.sub(one, emitter.mul(cosine, cosine))));
        Instr along = emitter.add(emitter.mul(eta, cosine), emitter.alu(Op.FSQRT, k));
        Instr[] row = subtract(scale(Op.FMUL, incident, eta), scale(Op.FMUL, normal, along));
        Instr reflected = emitter.alu(Op.FLT, k, zero);
        for (int i = 0; i < row.length; i++) {
            row[i] = emitter.select(reflected, zero, row[i]);
        }
        return row;
    }

    /** By expansion along the first column. The minors that cofactors share are left for CSE to find. */
    Instr determinant(Instr[] matrix, int size) {
        if (size == 1) {
            return matrix[0];
        }
        Instr sum = emitter.mul(matrix[0], cofactor(matrix, size, 0, 0));
        for (int row = 1; row < size; row++) {
            sum = emitter.add(sum, emitter.mul(matrix[row], cofactor(matrix, size, 0, row)));
        }
        return sum;
    }

    Instr[] inverse(Instr[] matrix, int size) {
        Instr[] adjugate = new Instr[matrix.length];
        for (int at = 0; at < adjugate.length; at++) {
            adjugate[at] = cofactor(matrix, size, at % size, at / size);
        }
        return scale(Op.FMUL, adjugate, emitter.alu(Op.FRCP, determinant(matrix, size)));
    }

    private Instr cofactor(Instr[] matrix, int size, int column, int row) {
        Instr[] minor = new Instr[(size - 1) * (size - 1)];
        int filled = 0;
        for (int at = 0; at < matrix.length; at++) {
            if (at / size != column && at % size != row) {
                minor[filled++] = matrix[at];
            }
        }
        Instr determinant = determinant(minor, size - 1);
        return (column + row) % 2 == 0 ? determinant : emitter.alu(Op.FNEG, determinant);
    }
}
