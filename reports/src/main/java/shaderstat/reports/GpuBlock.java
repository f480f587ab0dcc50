package shaderstat.reports;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import shaderstat.stats.RunInfo;
import shaderstat.stats.chip.Chip;
import shaderstat.stats.chip.Chips;

/**
 * A report's text for one GPU, or for several that came out equal.
 *
 * @param label the GPUs as a commit message names them, such as {@code Navi21, Sienna Cichlid}; empty if unknown
 */
public record GpuBlock(String label, String body) {
    /** Renders each comparison, and merges those whose text is equal. */
    public static List<GpuBlock> merged(List<Comparison> comparisons, Function<Comparison, String> render) {
        Map<String, String> labels = new LinkedHashMap<>();
        for (Comparison comparison : comparisons) {
            String body = render.apply(comparison);
            String earlier = labels.get(body);
            labels.put(body, (earlier == null ? "" : earlier + ", ") + label(comparison));
        }
        List<GpuBlock> blocks = new ArrayList<>();
        for (Map.Entry<String, String> entry : labels.entrySet()) {
            blocks.add(new GpuBlock(entry.getValue(), entry.getKey()));
        }
        return blocks;
    }

    /** Neither {@code host} nor a bare number says which chip it was, and NVIDIA's are written in capitals. */
    private static String label(Comparison comparison) {
        RunInfo.Compiler run = comparison.diff().after().info().compiler();
        String typed = comparison.gpu();
        Optional<Chip> chip = Chips.of(run);
        if (typed.isEmpty() || !typed.equals(run.gpuAsTyped())) {
            return capitalised(typed);
        }
        if (chip.isEmpty()) {
            return typed.equals("host")
                    ? run.settings()
                            .getOrDefault(RunInfo.Compiler.DEVICE, typed)
                            .strip()
                    : capitalised(typed);
        }
        String name = typed.equals("host") || Character.isDigit(typed.charAt(0))
                ? chip.get().name()
                : typed;
        return chip.get().vendor().key().matches("nvidia|intel|v3d")
                ? name.toUpperCase(Locale.ROOT)
                : capitalised(name);
    }

    private static String capitalised(String gpu) {
        List<String> words = new ArrayList<>();
        for (String word : gpu.replace('_', ' ').split(" ", -1)) {
            boolean asItIs = word.isEmpty() || word.equals("to");
            words.add(asItIs ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1));
        }
        return String.join(" ", words);
    }
}
