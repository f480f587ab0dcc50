package shaderstat.harness.opengl.child;

import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lwjgl.egl.EGL;
import org.lwjgl.egl.EGL14;
import org.lwjgl.egl.EGL15;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL43C;
import org.lwjgl.opengl.GLDebugMessageCallback;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;
import shaderstat.harness.opengl.child.GlProgram.Profile;

/** A driver's contexts, one of each profile, made when first needed. They have no window, and draw nothing. */
final class GlContexts {
    /** From EGL_MESA_platform_surfaceless, of which LWJGL has no class. */
    private static final int EGL_PLATFORM_SURFACELESS_MESA = 0x31DD;

    private static final Pattern VERSION = Pattern.compile("(\\d)\\.(\\d)");

    /** Mesa gives the latest version that it has of each. One with no core profile may still have 3.1. */
    private static final Map<Profile, List<int[]>> ATTRIBUTES = Map.of(
            Profile.COMPATIBILITY, List.of(version(1, 0)),
            Profile.CORE, List.of(version(3, 2), version(3, 1)),
            Profile.ES, List.of(version(2, 0)));

    private final long display;
    private final GLDebugMessageCallback listener;
    private final Map<Profile, GlContext> contexts = new EnumMap<>(Profile.class);
    private @Nullable Profile current;

    /** @param glslVersion the latest that it takes, such as 460 */
    record GlContext(long handle, int glslVersion, Set<String> extensions, ShaderObjects shaders) {}

    private GlContexts(long display, GLDebugMessageCallback listener) {
        this.display = display;
        this.listener = listener;
    }

    /** Empty if EGL finds no driver. The listener gets the shader compiler's notifications. */
    static Optional<GlContexts> open(GLDebugMessageCallback listener) {
        Configuration.OPENGL_EXPLICIT_INIT.set(true);
        long getDisplay = EGL.getCapabilities().eglGetPlatformDisplayEXT;
        // The binding refuses the null that this platform takes for a native display.
        long display = getDisplay == MemoryUtil.NULL
                ? EGL14.EGL_NO_DISPLAY
                : JNI.callPPP(EGL_PLATFORM_SURFACELESS_MESA, 0L, 0L, getDisplay);
        if (display == EGL14.EGL_NO_DISPLAY || !EGL14.eglInitialize(display, new int[1], new int[1])) {
            return Optional.empty();
        }
        GL.create(EGL14::eglGetProcAddress);
        GlContexts contexts = new GlContexts(display, listener);
        return contexts.use(Profile.COMPATIBILITY) == null ? Optional.empty() : Optional.of(contexts);
    }

    /** Makes that context the current one. Null if the driver has none of the kind. */
    @Nullable
    GlContext use(Profile profile) {
        GlContext context = contexts.get(profile);
        if (context != null && profile == current) {
            return context;
        }
        EGL14.eglBindAPI(profile == Profile.ES ? EGL14.EGL_OPENGL_ES_API : EGL14.EGL_OPENGL_API);
        long handle = context != null ? context.handle : create(profile);
        if (handle == EGL14.EGL_NO_CONTEXT
                || !EGL14.eglMakeCurrent(display, EGL14.EGL_NO_SURFACE, EGL14.EGL_NO_SURFACE, handle)) {
            return null;
        }
        current = profile;
        if (context == null) {
            context = prepare(profile, handle);
            contexts.put(profile, context);
        }
        return context;
    }

    private long create(Profile profile) {
        long handle = EGL14.EGL_NO_CONTEXT;
        for (int[] attributes : ATTRIBUTES.getOrDefault(profile, List.of())) {
            if (handle == EGL14.EGL_NO_CONTEXT) {
                handle = EGL14.eglCreateContext(display, MemoryUtil.NULL, EGL14.EGL_NO_CONTEXT, attributes);
            }
        }
        return handle;
    }

    private GlContext prepare(Profile profile, long handle) {
        // EGL's function pointers hold for every context, and this profile has all the functions.
        if (profile == Profile.COMPATIBILITY) {
            GL.createCapabilities();
        }
        GL43C.glEnable(GL43C.GL_DEBUG_OUTPUT);
        GL43C.glEnable(GL43C.GL_DEBUG_OUTPUT_SYNCHRONOUS);
        GL43C.glDebugMessageControl(GL43C.GL_DONT_CARE, GL43C.GL_DONT_CARE, GL43C.GL_DONT_CARE, new int[0], false);
        GL43C.glDebugMessageControl(
                GL43C.GL_DEBUG_SOURCE_SHADER_COMPILER,
                GL43C.GL_DEBUG_TYPE_OTHER,
                GL43C.GL_DEBUG_SEVERITY_NOTIFICATION,
                new int[0],
                true);
        GL43C.glDebugMessageCallback(listener, MemoryUtil.NULL);
        Matcher version = VERSION.matcher(string(GL43C.GL_SHADING_LANGUAGE_VERSION));
        int glsl = version.find() ? Integer.parseInt(version.group(1) + version.group(2) + "0") : 0;
        return new GlContext(handle, glsl, extensions(profile), new ShaderObjects());
    }

    private static Set<String> extensions(Profile profile) {
        if (profile != Profile.CORE) {
            return new HashSet<>(List.of(string(GL43C.GL_EXTENSIONS).split(" ", -1)));
        }
        Set<String> extensions = new HashSet<>();
        for (int i = GL43C.glGetInteger(GL43C.GL_NUM_EXTENSIONS) - 1; i >= 0; i--) {
            extensions.add(GL43C.glGetStringi(GL43C.GL_EXTENSIONS, i));
        }
        return extensions;
    }

    /** Of the current context. */
    static String string(int name) {
        String text = GL43C.glGetString(name);
        return text == null ? "" : text;
    }

    /** From 3.2 on, the profile is core unless another is asked for. */
    private static int[] version(int major, int minor) {
        return new int[] {EGL15.EGL_CONTEXT_MAJOR_VERSION, major, EGL15.EGL_CONTEXT_MINOR_VERSION, minor, EGL14.EGL_NONE
        };
    }
}
