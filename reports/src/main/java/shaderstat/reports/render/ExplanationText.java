package shaderstat.reports.render;

import java.util.List;
import java.util.Locale;
import shaderstat.reports.Explanation;
import shaderstat.reports.diff.Movement;
import shaderstat.reports.number.Figures;
import shaderstat.reports.page.Table;
import shaderstat.reports.profile.ProfileView;
import shaderstat.reports.profile.ShaderProfile;

/** An explanation for a terminal. */
public final class ExplanationText {
    private static final List<String> NO_FIGURES = List.of("", "", "");

    private ExplanationText() {}

    /** Gives no more than {@code mostLines} of each listing. */
    public static String render(Explanation explanation, boolean colour, int mostLines) {
        Text text = new Text(colour);
        explanation.findings().forEach(text::line);
        if (explanation.profile() != null) {
            profile(text, new ProfileView(explanation.profile()));
        }
        for (Explanation.Listing listing : explanation.listings()) {
            text.end().heading(listing.title());
            int leftOut = Math.max(0, listing.lines().size() - mostLines);
            for (String line : listing.lines().subList(0, listing.lines().size() - leftOut)) {
                // Assembly is indented with tabs, which would be spelt out as control characters.
                String shown = line.replace("\t", "    ");
                if (line.startsWith("+") || line.startsWith("-")) {
                    text.add(shown, line.startsWith("+") ? Movement.BETTER : Movement.WORSE)
                            .end();
                } else {
                    text.line(shown);
                }
            }
            if (leftOut > 0) {
                text.line("... and " + Figures.count(leftOut, "more line") + "; redirect the output to see them");
            }
        }
        return text.toString();
    }

    private static void profile(Text text, ProfileView view) {
        ShaderProfile profile = view.profile();
        text.end().heading("Profile, by the " + profile.model() + " model");
        view.sentences().forEach(sentence -> text.line("  " + sentence));
        text.end().heading(beside(List.of("Instrs", "Cycles", "VGPRs"), "Line"));
        for (ShaderProfile.ProfiledFile file : profile.files()) {
            text.heading(beside(NO_FIGURES, "") + "  " + file.name());
            for (int i = 0; i < file.lines().size(); i++) {
                ShaderProfile.ProfiledLine line = file.lines().get(i);
                if (ProfileView.followsGap(file, i)) {
                    text.line(beside(NO_FIGURES, "..."));
                }
                String calls = ProfileView.calls(line);
                text.line((beside(ProfileView.figures(line.own(), line.registers()), Integer.toString(line.number()))
                                + "  " + line.text().replace("\t", "    ")
                                + (calls.isEmpty() ? "" : "    [" + calls + "]"))
                        .stripTrailing());
            }
        }
        text.line(beside(ProfileView.figures(profile.noLine(), 0), "") + "  " + ProfileView.NO_LINE);
        text.line(beside(ProfileView.figures(profile.total(), profile.peak().registers()), "") + "  in all");
        for (Table table : view.tables()) {
            text.end().heading(table.caption());
            Text.aligned(table).lines().forEach(line -> text.line("  " + line));
        }
    }

    private static String beside(List<String> figures, String number) {
        return String.format(Locale.ROOT, "%8s %9s %6s %5s", figures.get(0), figures.get(1), figures.get(2), number);
    }
}
