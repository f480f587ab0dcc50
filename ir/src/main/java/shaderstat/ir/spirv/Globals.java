package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import shaderstat.ir.Block;
import shaderstat.ir.Builder;
import shaderstat.ir.Instr;
import shaderstat.ir.Origin;
import shaderstat.ir.Resource;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Space;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.Type.Kind;

/** The constants and variables outside the functions, each read when it is first used. */
final class Globals {
    /** An output that the shader builds in a variable, as drivers do, and writes once. */
    private record Shadow(Instruction declaration, Pointer variable, Pointer output) {}

    private final Translation reading;
    private final ModuleIndex index;
    private final Emitter emitter;
    private final Stage stage;
    private final Map<Integer, Long> specialization;
    private final List<Shadow> shadows = new ArrayList<>();
    private long sharedBytes;
    private boolean zeroesShared;

    Globals(Translation reading, ModuleIndex index, Emitter emitter, Map<Integer, Long> specialization) {
        this.reading = reading;
        this.index = index;
        this.emitter = emitter;
        this.stage = emitter.shader.info().stage();
        this.specialization = specialization;
    }

    void define(Instruction in) {
        Values values = reading.values;
        reading.enter();
        switch (in.opcode()) {
            case SpvOpConstant, SpvOpSpecConstant -> scalar(in, in.literal(2, reading.types.get(in.operand(0)).bits));
            case SpvOpConstantTrue, SpvOpSpecConstantTrue -> scalar(in, 1);
            case SpvOpConstantFalse, SpvOpSpecConstantFalse -> scalar(in, 0);
            case SpvOpConstantComposite,
                    SpvOpSpecConstantComposite,
                    SpvOpConstantCompositeReplicateEXT,
                    SpvOpSpecConstantCompositeReplicateEXT -> reading.composites.construct(in);
            case SpvOpConstantNull, SpvOpUndef, SpvOpPoisonKHR ->
                values.define(in, values.filled(reading.types.get(in.operand(0)), in.opcode() != SpvOpConstantNull));
            case SpvOpSpecConstantOp -> specializedOperation(in);
            case SpvOpVariable, SpvOpUntypedVariableKHR -> values.define(in, variable(in));
            case SpvOpFunction ->
                throw ShaderException.unsupported(emitter.opcodeName() + " with a function as an operand");
            default ->
                throw OpcodeTable.name(in.opcode()).contains("Constant") ? in.unsupported() : in.invalid("is no value");
        }
        reading.leave();
    }

    private void scalar(Instruction in, long declared) {
        int bits = Math.max(1, reading.types.get(in.operand(0)).bits);
        int specId = index.decorations.value(in.operand(1), SpvDecorationSpecId);
        long value = specId == Decorations.ABSENT ? declared : specialization.getOrDefault(specId, declared);
        reading.values.define(in, bits == 1 ? emitter.shader.bool(value != 0) : emitter.shader.constant(bits, value));
    }

    /** Reads it as the instruction that it wraps, which the emitter works out since the operands are constants. */
    private void specializedOperation(Instruction in) {
        Instruction wrapped = in.unwrapped();
        if (!reading.operations.readPure(wrapped)) {
            throw in.unsupported("with " + OpcodeTable.name(wrapped.opcode()));
        }
    }

    private Pointer variable(Instruction in) {
        boolean untyped = in.opcode() == SpvOpUntypedVariableKHR;
        if (untyped && in.count() == 3) {
            return heap(in);
        }
        Type type =
                untyped ? reading.types.get(in.operand(3)) : reading.types.pointee(reading.types.get(in.operand(0)));
        Traits traits = index.decorations.traits(in.operand(1), 0)[0];
        int storage = in.operand(2);
        Pointer pointer =
                switch (storage) {
                    case SpvStorageClassPrivate, SpvStorageClassRayPayloadKHR, SpvStorageClassCallableDataKHR ->
                        local(in, type);
                    case SpvStorageClassInput -> interfaceVariable(type, traits, Space.INPUT);
                    case SpvStorageClassOutput -> output(in, type, traits);
                    case SpvStorageClassUniformConstant, SpvStorageClassUniform, SpvStorageClassStorageBuffer ->
                        descriptor(in, type, traits);
                    case SpvStorageClassPushConstant ->
                        memory(type, MemoryLayout.EXPLICIT, Resource.of(Space.PUSH_CONSTANT));
                    case SpvStorageClassWorkgroup -> shared(in, type);
                    case SpvStorageClassIncomingRayPayloadKHR,
                            SpvStorageClassIncomingCallableDataKHR,
                            SpvStorageClassHitAttributeKHR,
                            SpvStorageClassHitObjectAttributeNV,
                            SpvStorageClassHitObjectAttributeEXT,
                            SpvStorageClassTaskPayloadWorkgroupEXT ->
                        memory(type, MemoryLayout.NATURAL, payload(storage));
                    case SpvStorageClassShaderRecordBufferKHR -> memory(type, MemoryLayout.EXPLICIT, payload(storage));
                    default -> throw in.unsupported("in storage class " + storage);
                };
        pointer.flags |= traits.access;
        pointer.aliased = traits.aliased;
        return pointer;
    }

    /** A descriptor heap is taken as a set of its own, with one array for all types. */
    private Pointer heap(Instruction in) {
        int builtIn = index.decorations.value(in.operand(1), SpvDecorationBuiltIn);
        if (builtIn != SpvBuiltInSamplerHeapEXT && builtIn != SpvBuiltInResourceHeapEXT) {
            throw in.unsupported("with no data type");
        }
        Type unknown = reading.types.pointee(reading.types.get(in.operand(0)));
        Pointer pointer =
                memory(unknown, MemoryLayout.EXPLICIT, new Resource(Space.IMAGE, builtIn, 0, Resource.NONE, 0));
        pointer.handleLevels = 1;
        return pointer;
    }

    /** The id of the variable of a storage class at a location, or 0. */
    int variableAt(int storage, long location) {
        for (int i = 0; i < index.variableIds.size(); i++) {
            int id = index.variableIds.get(i);
            if (index.definition(id).operand(2) == storage
                    && index.decorations.value(id, SpvDecorationLocation) == location) {
                return id;
            }
        }
        return 0;
    }

    private static Resource payload(int storage) {
        return new Resource(Space.PAYLOAD, Resource.NONE, storage, Resource.NONE, 0);
    }

    private static Pointer memory(Type type, MemoryLayout layout, Resource resource) {
        Pointer pointer = new Pointer(type, layout);
        pointer.resource = resource;
        return pointer;
    }

    /** A variable of the whole invocation. Its initial value is stored at the shader's start, wherever the cursor is. */
    private Pointer local(Instruction in, Type type) {
        Pointer pointer = reading.locals.declare(type);
        if (hasInitialValue(in)) {
            Instr[] initial = initialValue(in);
            Values.requireShape(in, initial, type);
            Block entry = emitter.shader.body().first();
            Builder start = new Builder(emitter.shader).from(Origin.UNKNOWN).at(entry, entry.first());
            for (int slot = 0; slot < initial.length && pointer.local != null; slot++) {
                if (!initial[slot].isFloating()) {
                    throw in.invalid("has an initial value that is no constant");
                }
                start.storeVariable(pointer.local.variable, slot, initial[slot]);
            }
        }
        return pointer;
    }

    private static boolean hasInitialValue(Instruction variable) {
        return variable.count() > (variable.opcode() == SpvOpVariable ? 3 : 4);
    }

    private Instr[] initialValue(Instruction variable) {
        return reading.values.row(variable.operand(variable.count() - 1));
    }

    private Pointer descriptor(Instruction in, Type type, Traits traits) {
        int levels = 0;
        Type element = type;
        for (; element.kind == Kind.ARRAY; element = element.child(0)) {
            levels++;
        }
        Space space = Space.BUFFER;
        if (in.operand(2) == SpvStorageClassUniformConstant) {
            if (!element.isDescriptor()) {
                throw in.unsupported("of a uniform outside any block");
            }
            space = Space.IMAGE;
        } else if (in.operand(2) == SpvStorageClassUniform
                && !index.decorations.has(element.id, SpvDecorationBufferBlock)) {
            space = Space.UNIFORM;
        }
        int qualifiers = (traits.access & Instr.VOLATILE) != 0 && space == Space.IMAGE ? Resource.COHERENT : 0;
        Pointer pointer = memory(
                type,
                MemoryLayout.EXPLICIT,
                new Resource(space, traits.set, traits.binding, Resource.NONE, qualifiers));
        pointer.handleLevels = levels;
        return pointer;
    }

    private Pointer shared(Instruction in, Type type) {
        // Blocks with an explicit layout all lie over one another.
        boolean block = index.decorations.has(type.id, SpvDecorationBlock);
        Pointer pointer = memory(type, block ? MemoryLayout.EXPLICIT : MemoryLayout.NATURAL, Resource.SHARED);
        pointer.constant = block ? 0 : MemoryLayout.align(sharedBytes, pointer.layout.alignment(type));
        long size = pointer.layout.size(type);
        if (size < 0 || pointer.constant + size > Integer.MAX_VALUE) {
            throw ShaderException.unsupported("its workgroup memory is past the limit of 2 GiB");
        }
        sharedBytes = Math.max(sharedBytes, pointer.constant + size);
        zeroesShared |= hasInitialValue(in);
        return pointer;
    }

    int sharedBytes() {
        return (int) sharedBytes;
    }

    /** Whether a workgroup variable has an initial value, which can only be zero. */
    boolean zeroesShared() {
        return zeroesShared;
    }

    private Pointer output(Instruction in, Type type, Traits traits) {
        Pointer output = interfaceVariable(type, traits, Space.OUTPUT);
        // In these stages other invocations see the outputs, so each store counts.
        if (stage == Stage.TCS || stage == Stage.MESH || stage == Stage.TASK) {
            if (hasInitialValue(in)) {
                reading.memory.store(in, output, initialValue(in));
            }
            return output;
        }
        Pointer variable = local(in, type);
        shadows.add(new Shadow(in, variable, output));
        return variable;
    }

    /** Writes the outputs that were built in variables. */
    void storeOutputs() {
        for (Shadow shadow : shadows) {
            reading.memory.store(shadow.declaration, shadow.output, reading.memory.load(shadow.variable));
        }
    }

    private Pointer interfaceVariable(Type type, Traits traits, Space space) {
        boolean arrayed = type.kind == Kind.ARRAY && isArrayed(traits, space);
        int qualifiers = traits.qualifiers | (arrayed ? Resource.ARRAYED : 0);
        boolean builtIn = traits.builtIn != Resource.NONE;
        Resource resource = new Resource(space, Resource.NONE, Resource.NONE, traits.builtIn, qualifiers);
        Pointer pointer = memory(type, builtIn ? MemoryLayout.NATURAL : MemoryLayout.LOCATIONS, resource);
        pointer.handleLevels = arrayed ? 1 : 0;
        Type block = arrayed ? type.child(0) : type;
        boolean placedByMembers =
                block.kind == Kind.STRUCT && block.length > 0 && block.traits(0).location != Decorations.ABSENT;
        if (!builtIn && !placedByMembers) {
            pointer.constant = (long) Math.max(traits.location, 0) * MemoryLayout.LOCATION_BYTES
                    + (long) traits.component * MemoryLayout.COMPONENT_BYTES;
        }
        return pointer;
    }

    private boolean isArrayed(Traits traits, Space space) {
        if ((traits.qualifiers & Resource.PATCH) != 0
                || traits.builtIn == SpvBuiltInTessLevelOuter
                || traits.builtIn == SpvBuiltInTessLevelInner) {
            return false;
        }
        return switch (stage) {
            case TCS -> true;
            case TES, GS -> space == Space.INPUT;
            case MESH -> space == Space.OUTPUT;
            default -> (traits.qualifiers & Resource.ARRAYED) != 0;
        };
    }
}
