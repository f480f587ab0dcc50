package shaderstat.corpus.conditional;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.corpus.conditional.Conditionals.Reach;

class ConditionalsTest {
    private static final Directives HEADER = Directives.of("lib/options.h", """
        #ifndef OPTIONS_H
        #define OPTIONS_H
        #include "options.h"
        #define DEBUG 0
        #define TWICE (QUALITY * 2)
        #define AT_LEAST(n) (QUALITY >= n)
        #ifndef TAPS
        #define TAPS 4
        #endif
        #endif
        """);

    /** A semicolon stands for a line break, and the line {@code here} is looked at, with QUALITY given as 2. */
    @ParameterizedTest
    @CsvSource(delimiter = ':', textBlock = """
        KEPT                : here
        KEPT                : #if TWICE == 4 && !defined(FOG); here; #endif
        KEPT                : #if 1 + 2 * 3 == 7u; here; #endif
        KEPT                : #if QUALITY == 1; #elif QUALITY == 2; here; #endif
        UNDECIDED           : #if AT_LEAST(3); here; #endif
        UNDECIDED           : #ifdef GL_EXT_mesh_shader; #else; here; #endif
        UNDECIDED           : #ifdef __HLSL_VERSION; #define FOG; #endif; #ifdef FOG; here; #endif
        UNDER_OTHER_DEFINES : #ifdef FOG; here; #endif
        UNDER_OTHER_DEFINES : #if QUALITY == 2; #else; here; #endif
        UNDER_OTHER_DEFINES : #if TAPS > 4; here; #endif
        UNDER_OTHER_DEFINES : #ifdef FOG; #if 1; here; #endif; #endif
        UNDER_OTHER_DEFINES : #define MODE 1; #ifdef FOG; #undef MODE; #endif; #if MODE != 1; here; #endif
        NEVER               : #if 0; #ifdef FOG; here; #endif; #endif
        NEVER               : #if DEBUG && FOG; here; #endif
        NEVER               : #ifdef __cplusplus; here; #endif
        NEVER               : #if 1; #elif FOG; here; #endif
        """)
    void aLineIsKeptDroppedUnderTheseDefinesOrDroppedUnderAny(Reach expected, String lines) {
        Directives shader = Directives.of("app/a.frag", "#include \"lib/options.h\"\n" + lines.replace(';', '\n'));
        int stretch = shader.stretchOf(shader.lines().indexOf("here"));
        List<Reach> reaches = new ArrayList<>();

        Conditionals.walk(List.of(shader, HEADER), Map.of("QUALITY", "2"), (file, index, reach, cause) -> {
            if (file.equals(shader) && index == stretch) {
                reaches.add(reach);
            }
        });

        assertThat(Collections.max(reaches)).isEqualTo(expected);
    }
}
