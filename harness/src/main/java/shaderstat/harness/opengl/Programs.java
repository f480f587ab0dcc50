package shaderstat.harness.opengl;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.corpus.source.ShaderTest;
import shaderstat.corpus.source.ShaderTest.Code;
import shaderstat.corpus.source.SourceText;
import shaderstat.corpus.source.SourceText.Version;
import shaderstat.harness.opengl.child.GlProgram;
import shaderstat.harness.opengl.child.GlProgram.GlShader;
import shaderstat.harness.opengl.child.GlProgram.Profile;

/** Works out what a program needs of the driver: from its {@code [require]} section, or else from its shaders. */
final class Programs {
    /** Core contexts begin with the version after this one. */
    private static final int LAST_COMPATIBILITY_ONLY = 130;

    private static final Pattern EXTENSION = Pattern.compile("GL_\\w+");
    private static final Pattern ATTRIBUTE = Pattern.compile("BindAttribLoc\\s+(\\S+)\\s+(\\d{1,9})");

    private Programs() {}

    static GlProgram of(ShaderTest test, boolean listings) {
        List<GlShader> shaders = new ArrayList<>();
        for (Code code : test.code()) {
            shaders.add(new GlShader(code.stage(), code.isAssembly(), code.text()));
        }
        List<String> extensions = new ArrayList<>();
        Map<String, Integer> attributes = new LinkedHashMap<>();
        // Linked alone, a shader would lose all its outputs, and with them its code.
        boolean separable = shaders.size() == 1;
        boolean compatibility = false;
        for (String line : test.requirements()) {
            Matcher attribute = ATTRIBUTE.matcher(line);
            if (attribute.matches()) {
                attributes.put(attribute.group(1), Integer.parseInt(attribute.group(2)));
            } else if (EXTENSION.matcher(line).matches()) {
                extensions.add(line);
            }
            separable |= line.equals("SSO ENABLED");
            compatibility |= line.startsWith("GL COMPAT");
        }
        Version glsl = test.requiredGlsl().orElseGet(() -> latestVersion(shaders));
        return new GlProgram(
                profile(glsl, compatibility), glsl.number(), extensions, separable, attributes, shaders, listings);
    }

    static GlProgram of(List<GlShader> shaders, boolean listings) {
        boolean separable = shaders.size() == 1;
        Version glsl = latestVersion(shaders);
        return new GlProgram(profile(glsl, false), glsl.number(), List.of(), separable, Map.of(), shaders, listings);
    }

    private static Profile profile(Version glsl, boolean compatibility) {
        if (glsl.isEs()) {
            return Profile.ES;
        }
        boolean core =
                glsl.number() > LAST_COMPATIBILITY_ONLY && !glsl.profile().equals("compatibility");
        return core && !compatibility ? Profile.CORE : Profile.COMPATIBILITY;
    }

    private static Version latestVersion(List<GlShader> shaders) {
        Version latest = ShaderTest.UNSTATED;
        for (GlShader shader : shaders) {
            Optional<Version> version = new SourceText(shader.text()).version();
            if (version.isPresent() && (version.get().isEs() || version.get().number() > latest.number())) {
                latest = version.get();
            }
        }
        return latest;
    }
}
