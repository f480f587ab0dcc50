package shaderstat.ir.interpret;

import java.util.List;
import java.util.OptionalLong;
import shaderstat.ir.Bits;
import shaderstat.ir.ImageAccess;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.Space;
import shaderstat.ir.Stage;
import shaderstat.ir.interpret.Memory.Loaded;
import shaderstat.ir.interpret.Memory.Place;
import shaderstat.ir.interpret.ProgramStep.Action;
import shaderstat.ir.interpret.ProgramStep.Result;

/** What one invocation does to the world outside it, and what it learns from there. */
final class Actions {
    /** The room for one component of a texel, or for one operand of a recorded effect. */
    private static final int CELL_BYTES = 8;

    private final Workgroup group;
    private final Memory memory;
    private final int lane;
    private final Registers registers;

    /** Effects that are no stores are kept in order, each as an object of its own. */
    private int recorded;

    private int emittedVertices;
    private int opaqueCalls;
    private int barriers;
    private boolean helper;

    Actions(Workgroup group, int lane, Registers registers) {
        this.group = group;
        this.memory = group.memory;
        this.lane = lane;
        this.registers = registers;
    }

    /** Returns whether the invocation goes on. */
    boolean perform(Action step) {
        Instr instr = step.instr();
        switch (instr.op()) {
            case LOAD_VAR -> registers.loadVariable(step);
            case STORE_VAR -> registers.storeVariable(step);
            case ELEMENT -> give(step, arg(step, 0) * instr.imm(), isUndefined(step, 0) || isPastArray(step));
            case DESCRIPTOR -> give(step, Memory.handle(step.identity(), arg(step, 0)), isUndefined(step, 0));
            case BUFFER_SIZE -> give(step, group.inputs.bufferBytes, isUndefined(step, 0));
            case LOAD -> load(step);
            case STORE -> store(step, place(step), instr.arg(2).bits(), arg(step, 2), isUndefined(step, 2));
            case ATOMIC, ATOMIC_EXCHANGE, ATOMIC_COMPARE_EXCHANGE -> atomic(step);
            case IMAGE_LOAD, IMAGE_STORE, IMAGE_ATOMIC -> accessImage(step);
            case INTERPOLATE -> answer(step, StableHashes.mix(StableHashes.mix(step.identity(), instr.imm()), lane));
            case IS_HELPER -> give(step, helper ? 1 : 0, false);
            case TERMINATE, DEMOTE -> {
                return !discards(step) || instr.op() == Op.DEMOTE;
            }
            case EMIT_VERTEX -> {
                record(step);
                emittedVertices++;
            }
            case END_PRIMITIVE, MEMORY_BARRIER -> record(step);
            case OPAQUE -> call(step);
            case OPAQUE_READ -> answer(step, StableHashes.mix(StableHashes.mix(step.identity(), lane), opaqueCalls));
            default -> answer(step, step.identity());
        }
        return true;
    }

    /** An index past the end of a private array is undefined, even where it leads into the next one. */
    private boolean isPastArray(Action element) {
        Instr instr = element.instr();
        return instr.detail() == Space.PRIVATE && instr.extent() > 0 && arg(element, 0) >= instr.extent();
    }

    private long arg(Action step, int index) {
        return registers.bits[step.args()[index]];
    }

    private boolean isUndefined(Action step, int index) {
        return registers.undefined[step.args()[index]];
    }

    private void give(Action step, long bits, boolean undefined) {
        Result result = step.results()[0];
        registers.set(result.register(), bits & Bits.mask(result.bits()), undefined);
    }

    /** Gives stand-ins that depend on every bit of every operand. */
    private void answer(Action step, long question) {
        long key = question;
        for (int register : step.args()) {
            key = StableHashes.mix(key, registers.bits[register]);
        }
        boolean undefined = registers.anyUndefined(step.args());
        for (Result result : step.results()) {
            registers.set(result.register(), group.inputs.answer(key, result), undefined);
        }
    }

    /** The operands are compared as an effect, so the answer need not depend on them. */
    private void call(Action step) {
        record(step);
        long key = StableHashes.mix(StableHashes.mix(step.identity(), lane), ++opaqueCalls);
        for (Result result : step.results()) {
            registers.set(result.register(), group.inputs.answer(key, result), false);
        }
    }

    void record(Action step) {
        barriers += step.instr().op() == Op.BARRIER || step.instr().op() == Op.MEMORY_BARRIER ? 1 : 0;
        long object = StableHashes.mix(StableHashes.mix(-1, lane), recorded++);
        memory.store(new Place(object, 0, step.instr(), lane), 32, step.identity(), false);
        for (int i = 0; i < step.args().length; i++) {
            Place place = new Place(object, (i + 1L) * CELL_BYTES, step.instr(), lane);
            memory.store(place, step.instr().arg(i).bits(), arg(step, i), isUndefined(step, i));
        }
    }

    private boolean discards(Action step) {
        group.requireDefined(isUndefined(step, 0));
        boolean discards = arg(step, 0) != 0;
        if (discards && !helper) {
            record(step);
            helper = true;
        }
        return discards;
    }

    /** The base is added after the offset has wrapped, and wraps again only where the hardware's adder does. */
    private Place place(Action step) {
        Instr instr = step.instr();
        Space space = instr.resource().space();
        long handle = arg(step, 0);
        long address = arg(step, 1) + instr.imm();
        if (group.limits.wrapping().contains(space)) {
            address &= Bits.mask(32);
        }
        return switch (space) {
            case UNIFORM, BUFFER -> new Place(handle + era(instr), address, instr, lane);
            case GLOBAL -> new Place(era(instr), handle + address, instr, lane);
            default -> new Place(StableHashes.mix(owner(step, space), handle), address, instr, lane);
        };
    }

    /** An emitted vertex takes the outputs away, and a traced ray may leave anything in a payload. */
    private long owner(Action step, Space space) {
        Stage stage = group.program.info.stage();
        boolean common = stage == Stage.TCS || stage.hasWorkgroups();
        return switch (space) {
            case INPUT ->
                StableHashes.mix(
                        step.identity(), step.instr().resource().has(Resource.FLAT) ? lane / Workgroup.QUAD : lane);
            case OUTPUT ->
                common ? step.identity() : StableHashes.mix(StableHashes.mix(step.identity(), lane), emittedVertices);
            case PAYLOAD ->
                common ? step.identity() : StableHashes.mix(StableHashes.mix(step.identity(), lane), opaqueCalls);
            default -> step.identity() + era(step.instr());
        };
    }

    /**
     * Where others write, memory is a new object after each barrier. A load that takes its value from before one then
     * shows, and so does a store that is dropped or moved across one.
     */
    private long era(Instr access) {
        return group.inputs.othersWrite && !access.has(Instr.READ_ONLY) ? (long) barriers << Integer.SIZE : 0;
    }

    private void load(Action step) {
        Instr instr = step.instr();
        Place place = place(step);
        boolean lost = isUndefined(step, 0) || isUndefined(step, 1);
        Resource resource = instr.resource();
        OptionalLong system = resource.space() == Space.INPUT
                ? SystemValues.of(group, lane, resource.builtIn(), place.address() / 4)
                : OptionalLong.empty();
        if (system.isPresent()) {
            give(step, system.getAsLong(), lost);
            return;
        }
        Loaded loaded = memory.load(place, instr.bits(), step.results()[0].usage());
        // Made-up pointers can overlap where the source has promised that they do not.
        give(step, loaded.bits(), lost || loaded.undefined() || (loaded.written() && instr.has(Instr.READ_ONLY)));
    }

    private void store(Action step, Place place, int size, long bits, boolean undefined) {
        if (!helper) {
            group.requireDefined(isUndefined(step, 0) || isUndefined(step, 1));
            memory.store(place, size, bits, undefined);
        }
    }

    private void atomic(Action step) {
        Instr instr = step.instr();
        Place place = place(step);
        int size = instr.bits();
        Loaded old = memory.load(place, size, step.results()[0].usage());
        long bits =
                switch (instr.op()) {
                    case ATOMIC -> instr.combiner().evaluate(size, size, old.bits(), arg(step, 2), 0);
                    case ATOMIC_EXCHANGE -> arg(step, 2);
                    default -> old.bits() == arg(step, 3) ? arg(step, 2) : old.bits();
                };
        store(step, place, size, bits, old.undefined() || registers.anyUndefined(step.args()));
        give(step, old.bits(), old.undefined() || helper);
    }

    /** A texel is an object. Formats are not modelled, and every atomic stands in as an addition. */
    private void accessImage(Action step) {
        Instr instr = step.instr();
        List<ImageAccess.Role> roles = instr.imageAccess().roles();
        long texel = era(instr);
        boolean lost = false;
        for (int i = 0; i < roles.size(); i++) {
            if (roles.get(i) != ImageAccess.Role.DATA) {
                texel = StableHashes.mix(texel, arg(step, i));
                lost |= isUndefined(step, i);
            }
        }
        for (Result result : step.results()) {
            Place place = new Place(texel, (long) result.index() * CELL_BYTES, instr, lane);
            Loaded loaded = memory.load(place, result.bits(), result.usage());
            boolean undefined = lost || loaded.undefined() || (loaded.written() && instr.has(Instr.READ_ONLY));
            registers.set(result.register(), loaded.bits(), undefined);
        }
        for (int i = 0, component = 0; i < roles.size() && !helper; i++) {
            if (roles.get(i) == ImageAccess.Role.DATA) {
                group.requireDefined(lost);
                writeComponent(step, i, new Place(texel, (long) component++ * CELL_BYTES, instr, lane));
            }
        }
    }

    private void writeComponent(Action step, int operand, Place place) {
        int size = step.instr().arg(operand).bits();
        Loaded old = step.instr().op() == Op.IMAGE_ATOMIC
                ? memory.load(place, size, new Usage())
                : new Loaded(0, false, false);
        memory.store(place, size, old.bits() + arg(step, operand), old.undefined() || isUndefined(step, operand));
    }
}
