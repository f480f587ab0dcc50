package shaderstat.harness.compare;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.StageInput;
import shaderstat.corpus.manifest.OtherValues;
import shaderstat.ir.ShaderException;

/** One value of one specialization constant, as the side before and the side after call it. */
record ConstantValue(@Nullable String nameBefore, String nameAfter, Object value) {
    /** A side that lacks a constant is compiled as it is, since Vulkan ignores a value that no constant takes. */
    static List<ConstantValue> toTry(ShaderEdits.Edit edit) {
        List<OtherValues> was = otherValues(edit.before().stages().get(0));
        List<OtherValues> is = otherValues(edit.after().stages().get(0));
        List<ConstantValue> settings = new ArrayList<>();
        for (OtherValues now : is) {
            OtherValues old = formerSelf(now, was, is);
            Set<Object> values = new LinkedHashSet<>(now.values());
            if (old != null) {
                values.addAll(old.values());
            }
            values.forEach(
                    value -> settings.add(new ConstantValue(old == null ? null : old.name(), now.name(), value)));
        }
        return settings;
    }

    /** The constant of the same name, which may have been renumbered; or of the same id, which has been renamed. */
    private static @Nullable OtherValues formerSelf(OtherValues now, List<OtherValues> was, List<OtherValues> is) {
        OtherValues sameId = null;
        for (OtherValues old : was) {
            if (old.isBoolean() == now.isBoolean() && old.name().equals(now.name())) {
                return old;
            }
            if (old.isBoolean() == now.isBoolean()
                    && old.constantId() == now.constantId()
                    && is.stream().noneMatch(other -> other.name().equals(old.name()))) {
                sameId = old;
            }
        }
        return sameId;
    }

    private static List<OtherValues> otherValues(JobStage stage) {
        try {
            StageInput input = stage.load();
            return OtherValues.of(input.module(), input.specialization().keySet());
        } catch (ShaderException e) {
            // An OpenGL driver takes sources that have no SPIR-V, and so no constants.
            return List.of();
        }
    }

    /** Each combination with one more setting, of a later constant. */
    static List<List<ConstantValue>> extended(List<List<ConstantValue>> combinations, List<ConstantValue> settings) {
        List<List<ConstantValue>> longer = new ArrayList<>();
        for (List<ConstantValue> combination : combinations) {
            ConstantValue last = combination.get(combination.size() - 1);
            for (ConstantValue next : settings.subList(settings.indexOf(last), settings.size())) {
                if (!next.nameAfter.equals(last.nameAfter)) {
                    List<ConstantValue> one = new ArrayList<>(combination);
                    one.add(next);
                    longer.add(one);
                }
            }
        }
        return longer;
    }
}
