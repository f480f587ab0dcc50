package shaderstat.passes.measure.flat;

import java.util.BitSet;
import shaderstat.ir.Op;

/** Erases from a listing all that no remaining effect depends on, whole ifs and loops included. */
public final class Slice {
    /** Each walk follows values once around the loops. After this many, what is left is kept as it is. */
    private static final int MAX_WALKS = 16;

    private final Listing listing;

    /** For an {@code IF} or a {@code LOOP}, that stands for the whole construct. */
    private final boolean[] needed;

    private final BitSet readVariables = new BitSet();
    private boolean missedBackEdge;

    private Slice(Listing listing) {
        this.listing = listing;
        needed = new boolean[listing.size];
    }

    public static void eraseUnneeded(Listing listing) {
        Slice slice = new Slice(listing);
        for (int walk = 0; walk < MAX_WALKS; walk++) {
            slice.missedBackEdge = false;
            for (int entry = listing.size - 2; entry > 0; entry--) {
                slice.visit(entry);
            }
            if (!slice.missedBackEdge) {
                slice.erase();
                return;
            }
        }
    }

    private void visit(int entry) {
        EntryKind kind = listing.kind(entry);
        int owner = listing.owner(entry);
        if (kind == EntryKind.INSTR) {
            Op op = listing.op(entry);
            if (op == Op.STORE_VAR
                    ? readVariables.get(listing.instr(entry).variable().index())
                    : needed[entry] || op.hasEffect()) {
                keep(entry);
            }
            if (op == Op.LOAD_VAR
                    && needed[entry]
                    && !readVariables.get(listing.instr(entry).variable().index())) {
                readVariables.set(listing.instr(entry).variable().index());
                missedBackEdge |= listing.loopCount > 0;
            }
        } else if (kind.isEdge()) {
            int phi = listing.landing(entry);
            for (int i = 0; i < listing.arity(entry); i++) {
                if (needed[phi + i]) {
                    need(listing.operand(entry, i));
                    need(owner);
                }
            }
            if (needed[owner] && (kind == EntryKind.LOOP || kind == EntryKind.BREAK || kind == EntryKind.CONTINUE)) {
                need(listing.owner(listing.region(entry)));
            }
        } else if (needed[entry]) {
            keep(entry);
        }
    }

    private void keep(int entry) {
        needed[entry] = true;
        for (int i = 0; i < listing.arity(entry); i++) {
            need(listing.operand(entry, i));
        }
        need(listing.owner(listing.region(entry)));
    }

    /** A loop or one of its phis concerns edges further down, which this walk has passed. */
    private void need(int entry) {
        boolean looksBack = listing.op(entry) == Op.PHI || listing.kind(entry) == EntryKind.LOOP;
        missedBackEdge |= !needed[entry] && looksBack && listing.loopCount > 0;
        needed[entry] = true;
    }

    private void erase() {
        for (int entry = 1; entry < listing.size - 1; entry++) {
            EntryKind kind = listing.kind(entry);
            if (!needed[kind == EntryKind.INSTR ? entry : listing.owner(entry)]) {
                listing.erase(entry);
            }
        }
    }
}
