package shaderstat.ir.interpret;

import shaderstat.ir.Detail;
import shaderstat.ir.ImageAccess;
import shaderstat.ir.Instr;
import shaderstat.ir.Intrinsic;
import shaderstat.ir.Resource;

/** The 64-bit hashes that name memory and stand-ins. They are the same on every host. */
final class StableHashes {
    private StableHashes() {}

    static long mix(long key, long value) {
        long mixed = (key ^ (key >>> 29)) * 0xbf58476d1ce4e5b9L + value + 0x9e3779b97f4a7c15L;
        mixed = (mixed ^ (mixed >>> 32)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }

    /** For an access, this is only the resource: loads and stores must find the same memory. */
    static long of(Instr instr) {
        Detail detail = instr.detail();
        if (detail instanceof Resource resource) {
            return of(resource);
        }
        long key = mix(instr.op().label().hashCode(), instr.imm());
        if (detail instanceof ImageAccess access) {
            for (ImageAccess.Role role : access.roles()) {
                key = mix(key, role.name().hashCode());
            }
        }
        return detail instanceof Intrinsic intrinsic ? mix(key, intrinsic.name().hashCode()) : key;
    }

    static long of(Resource resource) {
        long key = mix(mix(resource.space().name().hashCode(), resource.set()), resource.binding());
        return mix(mix(key, resource.builtIn()), resource.qualifiers());
    }
}
