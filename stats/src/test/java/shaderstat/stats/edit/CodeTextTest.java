package shaderstat.stats.edit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CodeTextTest {
    @Test
    void commentsLayoutLineEndingsAndAByteOrderMarkAreNoChange() {
        assertThat(
                        CodeText.sameCode(
                                "#define K 2\nfloat f(float a){return a=-K;}",
                                "\uFEFF// Why.\r\n# define K \\\r\n 2 /* two\r\n */\r\nfloat f(float a)\r\n{\r\n\treturn a = -K;\r\n}"))
                .isTrue();
    }

    @Test
    void spacesThatChangeTheMeaningAreAChange() {
        assertThat(CodeText.sameCode("a = b + +c;", "a = b ++c;")).isFalse();
        assertThat(CodeText.sameCode("#define F(x) x", "#define F (x) x")).isFalse();
        assertThat(CodeText.sameCode("#define A\nint b;", "#define A int b;")).isFalse();
        assertThat(CodeText.sameCode("#include \"a//b.h\"", "#include \"a//c.h\""))
                .isFalse();
    }

    @Test
    void eachLineKeepsItsNumber() {
        assertThat(CodeText.lines("a; /* x\ny */ b;\n#if A \\\n && B\nc;"))
                .containsExactly("a ;", "b ;", "# if A && B", "", "c ;");
    }

    @Test
    void includesAndImportsAreFound() {
        assertThat(CodeText.includes("#include <a.h>\n # include \"lib\\b.h\"\nimport lib.fog;\nimportant x;"))
                .containsExactly("a.h", "lib/b.h", "lib/fog");
    }
}
