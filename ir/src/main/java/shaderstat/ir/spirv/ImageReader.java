package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shaderstat.ir.ImageAccess;
import shaderstat.ir.ImageAccess.Dim;
import shaderstat.ir.ImageAccess.Role;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.Space;

/** Sampling, fetching, storage images and their queries. */
final class ImageReader {
    private static final Dim[] DIMS = Dim.values();

    /** What each of the low bits of an image operand mask brings. The gradient's bit brings two operands. */
    private static final Role[] MASK_ROLES = {
        Role.BIAS, Role.LOD, Role.GRADIENT, Role.OFFSET, Role.OFFSET, Role.OFFSET, Role.SAMPLE, Role.MIN_LOD
    };

    /** The sparse opcodes from here on mirror the plain ones from {@code OpImageSampleImplicitLod} on. */
    private static final int SPARSE_SHIFT = SpvOpImageSparseSampleImplicitLod - SpvOpImageSampleImplicitLod;

    private final Translation reading;
    private final Emitter emitter;

    ImageReader(Translation reading, Emitter emitter) {
        this.reading = reading;
        this.emitter = emitter;
    }

    /** Returns false for an opcode that is not of this kind. */
    boolean read(Instruction in) {
        Values values = reading.values;
        int opcode = in.opcode();
        switch (opcode) {
            case SpvOpSampledImage -> {
                Instr image = values.scalar(in, 2);
                Instr[] sampler = values.row(in.operand(3));
                values.define(in, image, sampler.length == 0 ? image : sampler[sampler.length - 1]);
            }
            case SpvOpImage -> values.define(in, values.row(in, 2, 2)[0]);
            case SpvOpImageTexelPointer, SpvOpUntypedImageTexelPointerEXT -> texelPointer(in);
            case SpvOpImageSparseTexelsResident ->
                values.define(in, emitter.alu(Op.IEQ, values.word(in, 2), emitter.zero));
            case SpvOpImageWrite -> write(in);
            case SpvOpImageRead, SpvOpImageSparseRead -> load(in);
            case SpvOpImageQuerySizeLod -> new Access(in, 2).add(Role.LOD, 3).define(Op.QUERY_SIZE, false);
            case SpvOpImageQuerySize -> new Access(in, 2).define(Op.QUERY_SIZE, false);
            case SpvOpImageQueryLevels -> new Access(in, 2).define(Op.QUERY_LEVELS, false);
            case SpvOpImageQuerySamples -> new Access(in, 2).define(Op.QUERY_SAMPLES, false);
            case SpvOpImageQueryLod -> new Access(in, 2).coordinates(3).define(Op.QUERY_LOD, false);
            default -> {
                boolean sparse = opcode >= SpvOpImageSparseSampleImplicitLod && opcode <= SpvOpImageSparseDrefGather;
                int plain = sparse ? opcode - SPARSE_SHIFT : opcode;
                if (plain < SpvOpImageSampleImplicitLod || plain > SpvOpImageDrefGather) {
                    return false;
                }
                sample(in, plain, sparse);
            }
        }
        return true;
    }

    private void sample(Instruction in, int opcode, boolean sparse) {
        Access access = new Access(in, 2);
        if (opcode == SpvOpImageFetch) {
            access.coordinates(3).optionalOperands(4).define(Op.FETCH, sparse);
        } else if (opcode == SpvOpImageGather) {
            long component = reading.values.constant(in.operand(4));
            access.coordinates(3).optionalOperands(5).define(Op.GATHER, sparse).setImm(component);
        } else if (opcode == SpvOpImageDrefGather) {
            access.coordinates(3).add(Role.REFERENCE, 4).optionalOperands(5).define(Op.GATHER, sparse);
        } else {
            // The eight sampling opcodes count through explicit, depth-compared and projective in their low bits.
            int form = opcode - SpvOpImageSampleImplicitLod;
            boolean compared = (form & 2) != 0;
            access.coordinates(3);
            if (compared) {
                access.add(Role.REFERENCE, 4);
            }
            if ((form & 4) != 0) {
                access.project();
            }
            access.optionalOperands(compared ? 5 : 4).define((form & 1) != 0 ? Op.SAMPLE : Op.SAMPLE_IMPLICIT, sparse);
        }
    }

    private void load(Instruction in) {
        Access access = new Access(in, 2).coordinates(3).optionalOperands(4);
        Instr load = access.define(Op.IMAGE_LOAD, in.opcode() == SpvOpImageSparseRead);
        Instr image = load.arg(0);
        if (access.ordered || (image.op() == Op.DESCRIPTOR && image.resource().has(Resource.COHERENT))) {
            load.setFlags(Instr.VOLATILE);
        } else {
            reading.order.noteLoad(load);
        }
    }

    private void write(Instruction in) {
        reading.order.noteWrite(Space.IMAGE);
        new Access(in, 0).coordinates(1).texel(2).optionalOperands(3).emit(Op.IMAGE_STORE, false);
    }

    /** Only atomics take such a pointer, so its id just keeps the image's type, its handle and the texel's place. */
    private void texelPointer(Instruction in) {
        // The untyped form has the image's type before the image.
        int first = in.opcode() == SpvOpImageTexelPointer ? 2 : 3;
        Pointer image = first == 2
                ? reading.values.pointer(in.operand(2))
                : reading.values.pointer(in.operand(3), reading.types.get(in.operand(2)));
        if (image.type.kind != Type.Kind.IMAGE) {
            throw in.invalid("needs an image");
        }
        Instr[] coordinates = reading.values.row(in.operand(first + 1));
        Instr[] row = new Instr[coordinates.length + 2];
        row[0] = reading.memory.load(image)[0];
        row[1] = reading.values.scalar(in, first + 2);
        System.arraycopy(coordinates, 0, row, 2, coordinates.length);
        reading.values.bind(in.operand(1), image.type, row);
    }

    void atomic(Instruction in, int texelPointer, Instr[] data) {
        Instr[] texel = reading.values.row(texelPointer);
        if (texel.length < 3) {
            throw in.invalid("needs a pointer");
        }
        reading.order.noteWrite(Space.IMAGE);
        Access access = new Access(in, reading.values.type(texelPointer), Arrays.copyOf(texel, 1));
        access.add(Role.COORDINATE, Arrays.copyOfRange(texel, 2, texel.length));
        if (access.multisampled) {
            access.add(Role.SAMPLE, texel[1]);
        }
        access.add(Role.DATA, data);
        Instr atomic = in.opcode() == SpvOpAtomicStore
                ? access.emit(Op.IMAGE_ATOMIC, false)
                : access.define(Op.IMAGE_ATOMIC, false);
        atomic.setImm(in.opcode());
    }

    private static int channelsOf(int format) {
        return switch (format) {
            case SpvImageFormatR32f,
                    SpvImageFormatR16f,
                    SpvImageFormatR16,
                    SpvImageFormatR8,
                    SpvImageFormatR16Snorm,
                    SpvImageFormatR8Snorm,
                    SpvImageFormatR32i,
                    SpvImageFormatR16i,
                    SpvImageFormatR8i,
                    SpvImageFormatR32ui,
                    SpvImageFormatR16ui,
                    SpvImageFormatR8ui,
                    SpvImageFormatR64ui,
                    SpvImageFormatR64i -> 1;
            case SpvImageFormatRg32f,
                    SpvImageFormatRg16f,
                    SpvImageFormatRg16,
                    SpvImageFormatRg8,
                    SpvImageFormatRg16Snorm,
                    SpvImageFormatRg8Snorm,
                    SpvImageFormatRg32i,
                    SpvImageFormatRg16i,
                    SpvImageFormatRg8i,
                    SpvImageFormatRg32ui,
                    SpvImageFormatRg16ui,
                    SpvImageFormatRg8ui -> 2;
            case SpvImageFormatR11fG11fB10f -> 3;
            default -> 4;
        };
    }

    /** Collects the operands of one operation. */
    private final class Access {
        private final Instruction in;
        private final Dim dim;
        private final boolean arrayed;
        private final boolean multisampled;
        private final int format;
        private final List<Instr> args = new ArrayList<>();
        private final List<Role> roles = new ArrayList<>();
        private boolean ordered;

        Access(Instruction in, int imageOperand) {
            this(in, reading.values.type(in.operand(imageOperand)), reading.values.row(in.operand(imageOperand)));
        }

        Access(Instruction in, Type type, Instr[] handles) {
            this.in = in;
            Instruction image = reading.types.image(type);
            if (image.operand(2) < 0 || image.operand(2) >= DIMS.length) {
                throw in.unsupported("on an image of Dim " + image.operand(2));
            }
            dim = DIMS[image.operand(2)];
            arrayed = image.operand(4) != 0;
            multisampled = image.operand(5) != 0;
            format = image.operand(7);
            add(Role.IMAGE, handles[0]);
            if (type.kind == Type.Kind.SAMPLED_IMAGE) {
                add(Role.SAMPLER, handles[1]);
            }
        }

        Access add(Role role, Instr... values) {
            for (Instr value : values) {
                args.add(value);
                roles.add(role);
            }
            return this;
        }

        Access add(Role role, int operand) {
            return add(role, reading.values.row(in.operand(operand)));
        }

        /** A coordinate vector may be longer than the image needs. */
        Access coordinates(int operand) {
            Instr[] given = reading.values.row(in.operand(operand));
            return add(Role.COORDINATE, Arrays.copyOf(given, Math.min(given.length, coordinateCount())));
        }

        /** What the image's format has no channel for is not stored. */
        Access texel(int operand) {
            Instr[] given = reading.values.row(in.operand(operand));
            return add(Role.DATA, Arrays.copyOf(given, Math.min(given.length, channelsOf(format))));
        }

        private int coordinateCount() {
            int layer = arrayed ? 1 : 0;
            return switch (dim) {
                case LINE, BUFFER -> 1 + layer;
                case VOLUME, CUBE -> 3 + layer;
                default -> 2 + layer;
            };
        }

        /** Divides the coordinates and the reference by the component after the coordinates. */
        void project() {
            Instr[] given = reading.values.row(in.operand(3));
            if (given.length <= coordinateCount()) {
                throw in.invalid("has no divisor in its coordinates");
            }
            Instr scale = emitter.alu(Op.FRCP, given[coordinateCount()]);
            for (int i = 0; i < args.size(); i++) {
                if (roles.get(i) == Role.COORDINATE || roles.get(i) == Role.REFERENCE) {
                    args.set(i, emitter.mul(args.get(i), scale));
                }
            }
        }

        Access optionalOperands(int maskOperand) {
            int mask = in.count() > maskOperand ? in.operand(maskOperand) : 0;
            int next = maskOperand + 1;
            for (int bit = 0; bit < MASK_ROLES.length; bit++) {
                if ((mask & (1 << bit)) != 0) {
                    add(MASK_ROLES[bit], next++);
                    if (MASK_ROLES[bit] == Role.GRADIENT) {
                        add(Role.GRADIENT, next++);
                    }
                }
            }
            ordered = (mask
                            & (SpvImageOperandsMakeTexelAvailableMask
                                    | SpvImageOperandsMakeTexelVisibleMask
                                    | SpvImageOperandsVolatileTexelMask))
                    != 0;
            if ((mask & SpvImageOperandsOffsetsMask) != 0) {
                add(
                        Role.OFFSET,
                        next
                                + Integer.bitCount(mask
                                        & (SpvImageOperandsMakeTexelAvailableMask
                                                | SpvImageOperandsMakeTexelVisibleMask)));
            }
            return this;
        }

        Instr emit(Op op, boolean sparse) {
            return emitter.builder
                    .emit(op, 0, args.toArray(new Instr[0]))
                    .setDetail(new ImageAccess(dim, arrayed, multisampled, sparse, roles));
        }

        Instr define(Op op, boolean sparse) {
            Type result = reading.types.get(in.operand(0));
            if (result.slots > (sparse ? 5 : 4)) {
                throw in.invalid("gives more than four channels");
            }
            Instr access = emit(op, sparse);
            reading.values.define(in, emitter.results(access, result, 0));
            return access;
        }
    }
}
