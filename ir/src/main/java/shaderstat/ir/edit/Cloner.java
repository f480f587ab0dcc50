package shaderstat.ir.edit;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Block;
import shaderstat.ir.Construct;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.IntList;
import shaderstat.ir.Label;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;

/**
 * Copies code. A value that has not been copied or mapped stands for itself. Copying the same code again overwrites
 * the mapping, so one cloner serves every iteration of an unrolled loop.
 */
public final class Cloner {
    private final Shader target;
    private final boolean sameShader;
    private @Nullable Instr[] copies;
    private final IntList mapped = new IntList();
    private final IdentityHashMap<Block, Block> jumpCopies = new IdentityHashMap<>();

    /** The mark of the loops that are being copied, whose jumps stay within the copy. */
    private final int copying;

    /**
     * Copies within one shader. What the mapping makes constant
     * is worked out and not copied, so that an unrolled loop's array indices are constants at once.
     */
    public Cloner(Shader shader) {
        this(shader, shader);
    }

    private Cloner(Shader source, Shader target) {
        this.target = target;
        this.sameShader = source == target;
        this.copies = new Instr[source.idBound()];
        this.copying = source.newMark();
    }

    /** A copy that shares nothing mutable with the shader. */
    public static Shader copyOf(Shader shader) {
        Shader copy = shader.emptyCopy();
        new Cloner(shader, copy).append(shader.body(), copy.body());
        return copy;
    }

    public void map(Instr original, Instr copy) {
        int id = original.id();
        if (id >= copies.length) {
            copies = Arrays.copyOf(copies, 2 * id + 1);
        }
        if (copies[id] == null) {
            mapped.add(id);
        }
        copies[id] = copy;
    }

    /** Lets every value stand for itself again. That is quicker than a new cloner, whose table is as large as the shader. */
    public void forget() {
        while (mapped.size() > 0) {
            copies[mapped.removeLast()] = null;
        }
    }

    /** The latest copy of a value, or the value itself. */
    public Instr valueOf(Instr original) {
        if (original.isFloating()) {
            if (sameShader) {
                return original;
            }
            return original.isConstant()
                    ? target.constant(original.bits(), original.imm())
                    : target.undef(original.bits());
        }
        Instr copy = original.id() < copies.length ? copies[original.id()] : null;
        return copy == null ? original : copy.current();
    }

    /** Appends a copy of all of {@code source} but the phis at its top, which the caller maps, to {@code into}. */
    public void append(Region source, Region into) {
        append(source.first(), source.last(), into);
    }

    /**
     * Appends a copy of the nodes of one region from {@code from} to {@code to}, but for the phis of {@code from}. A jump
     * out of the copy goes where the original does, and brings the phis there the copies of what the original brings.
     */
    public void append(Block from, Block to, Region into) {
        for (Block block = from; ; ) {
            for (Instr instr = block.firstAfterPhis(); instr != null; instr = instr.next()) {
                Instr copy = copy(instr);
                Instr constant = sameShader ? target.fold(copy) : null;
                if (constant == null) {
                    into.last().append(copy);
                } else {
                    map(instr, constant);
                }
            }
            copyJump(block, into.last());
            Construct construct = block.nextConstruct();
            if (block == to || construct == null) {
                return;
            }
            if (construct instanceof If branch) {
                append(branch, into);
            } else {
                append((Loop) construct, into);
            }
            block = construct.after();
        }
    }

    /** A copy of one instruction, with its operands mapped, that is in no block yet. */
    public Instr copy(Instr instr) {
        Instr[] args = new Instr[instr.argCount()];
        for (int i = 0; i < args.length; i++) {
            args[i] = valueOf(instr.arg(i));
        }
        Instr copy = target.newInstr(instr.op(), instr.bits(), instr.origin(), args)
                .setImm(instr.imm())
                .setExtent(instr.extent())
                .setDetail(instr.detail())
                .setName(instr.name())
                .setFlags(instr.flags());
        map(instr, copy);
        return copy;
    }

    /** Appends a copy of an {@code if} and of the phis after it. */
    public void append(If branch, Region into) {
        If copy = into.append(new If(valueOf(branch.condition()), branch.hint(), branch.origin()));
        append(branch.thenRegion(), copy.thenRegion());
        append(branch.elseRegion(), copy.elseRegion());
        copyPhis(branch.after(), copy.after());
    }

    /** Appends a copy of a loop and of the phis after it. */
    public Loop append(Loop loop, Region into) {
        Loop copy = into.append(new Loop(loop.hint(), loop.origin()));
        copy.setPartiallyUnrolled(loop.isPartiallyUnrolled());
        copy.setInverted(loop.isInverted());
        int oldMark = loop.mark();
        loop.setMark(copying);
        copyPhis(loop.header(), copy.header());
        append(loop.body(), copy.body());
        Region construct = loop.continueConstruct();
        if (construct != null) {
            copyLanding(
                    loop.continues(),
                    construct.first(),
                    copy.continues(),
                    copy.addContinueConstruct().first());
            append(construct, copy.addContinueConstruct());
        }
        for (Instr phi = loop.header().first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            valueOf(phi).setArg(1, valueOf(phi.arg(1)));
        }
        copyLanding(loop.breaks(), loop.after(), copy.breaks(), copy.after());
        loop.setMark(oldMark);
        return copy;
    }

    private void copyPhis(Block block, Block into) {
        for (Instr phi = block.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            into.append(copy(phi));
        }
    }

    /** Links the copied jumps in the order of the originals, which need not be program order, then adds the phis. */
    private void copyLanding(Label label, Block landing, Label labelCopy, Block landingCopy) {
        for (int edge = 0; edge < label.jumpCount(); edge++) {
            Objects.requireNonNull(jumpCopies.remove(label.jump(edge))).addJump(labelCopy, target);
        }
        copyPhis(landing, landingCopy);
    }

    private void copyJump(Block block, Block copy) {
        Label label = block.jump();
        if (label == null) {
            return;
        }
        if (label.loop().mark() == copying) {
            jumpCopies.put(block, copy);
            return;
        }
        int edge = label.edgeOf(block);
        int newEdge = label.jumpCount();
        copy.addJump(label, target);
        Loop loop = label.loop();
        Block landing = label.isBreak() ? loop.after() : loop.latch().first();
        for (Instr phi = landing.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            phi.setArg(newEdge, valueOf(phi.arg(edge)));
        }
    }
}
