package shaderstat.reports.diff;

import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The name of a loose shader taken apart, as in {@code app/lit.hlsl#PSMain@FOG=1,TAPS=4}.
 *
 * @param file its name below the root of the corpus
 * @param choices the value of each define and constant, and the entry point under {@link #ENTRY}
 */
record ShaderName(String file, Map<String, String> choices) {
    static final String ENTRY = "#";

    private static final Pattern FORM = Pattern.compile("(.*?\\.\\w+)(?:#(\\w+))?(?:@(.*))?", Pattern.DOTALL);
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,18}(?:\\.\\d+)?");

    /** Null for a shader that is not named after a file, such as a pipeline. */
    static @Nullable ShaderName of(Row row) {
        String folder = row.app().isEmpty() || row.app().equals(".") ? "" : row.app() + "/";
        Matcher form = FORM.matcher(row.shader());
        if (!form.matches()) {
            return null;
        }
        Map<String, String> choices = new TreeMap<>();
        if (form.group(2) != null) {
            choices.put(ENTRY, form.group(2));
        }
        for (String choice :
                form.group(3) == null ? new String[0] : form.group(3).split(",", -1)) {
            String[] parts = choice.split("=", 2);
            choices.put(parts[0], parts.length == 2 ? parts[1] : "1");
        }
        return new ShaderName(folder + form.group(1), choices);
    }

    /** Between 1 and 2 for each define that differs, and the less the nearer two numbers are. Entry points apart. */
    double distance(ShaderName other) {
        TreeSet<String> names = new TreeSet<>(choices.keySet());
        names.addAll(other.choices.keySet());
        names.remove(ENTRY);
        double distance = 0;
        for (String name : names) {
            // The preprocessor takes a macro that is not defined for 0.
            distance += distance(choices.getOrDefault(name, "0"), other.choices.getOrDefault(name, "0"));
        }
        return distance;
    }

    private static double distance(String a, String b) {
        if (a.equals(b) || (a.equals("0") && b.equals("false")) || (a.equals("false") && b.equals("0"))) {
            return 0;
        }
        if (!NUMBER.matcher(a).matches() || !NUMBER.matcher(b).matches()) {
            return 2;
        }
        double x = Double.parseDouble(a);
        double y = Double.parseDouble(b);
        return 1 + Math.abs(x - y) / (1 + Math.abs(x) + Math.abs(y));
    }
}
