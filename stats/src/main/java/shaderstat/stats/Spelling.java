package shaderstat.stats;

import java.text.Normalizer;
import java.util.Locale;

/** Takes out of a column's or a stage's name what an editor or a keyboard may have changed. */
final class Spelling {
    private Spelling() {}

    /** In lower case, with a plain space for each underscore or other space, and with no full-width forms. */
    static String plain(String name) {
        String lower = name.toLowerCase(Locale.ROOT).replace('_', ' ').replace('\t', ' ');
        for (int i = 0; i < lower.length(); i++) {
            // The tables take long to load, and ASCII needs none.
            if (lower.charAt(i) > '~') {
                return Normalizer.normalize(lower, Normalizer.Form.NFKC);
            }
        }
        return lower;
    }
}
