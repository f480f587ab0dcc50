package shaderstat.ir.spirv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImageReaderTest {
    /** A sampled 2D image %both, a storage image %storage, and coordinates as floats and as integers. */
    private static final String DECLARATIONS = """
            TypeFloat %f 32; TypeVector %f3 %f 3; TypeVector %f4 %f 4; TypeVector %f8 %f 8; TypeVector %u2 %u 2
            Constant %f %half 0x3f000000; Constant %f %two 0x40000000; Constant %f %four 0x40800000
            ConstantComposite %f3 %uvw %half %two %four; ConstantComposite %u2 %xy %1 %2
            TypeImage %plane %f 1 0 0 0 1 0; TypeSampledImage %sampled %plane; TypeImage %writable %u 1 0 0 0 2 33
            TypePointer %sampledP 0 %sampled; TypePointer %writableP 0 %writable; TypePointer %texelP 11 %u
            Variable %sampledP %texture 0; Variable %writableP %target 0
            """;

    private static String read(String body) {
        String loads = "Load %sampled %both %texture; Image %plane %image %both; Load %writable %storage %target\n";
        return Modules.read(Modules.module(DECLARATIONS, loads + body + "; Return"))
                .replaceAll("%\\d+", "%");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ImageSampleImplicitLod %f4 %r %both %uvw | sample_implicit plane(image sampler coordinate*2) %, %, 0.5, 2.0
            ImageSampleImplicitLod %f4 %r %both %uvw 1 %four | coordinate*2 bias) %, %, 0.5, 2.0, 4.0
            ImageSampleExplicitLod %f4 %r %both %uvw 10 %four %xy | sample plane(image sampler coordinate*2 lod offset*2)
            ImageSampleDrefImplicitLod %f %r %both %uvw %four | coordinate*2 reference) %, %, 0.5, 2.0, 4.0
            ImageGather %f4 %r %both %uvw %2 | gather plane(image sampler coordinate*2) %, %, 0.5, 2.0 imm=2
            ImageFetch %f4 %r %image %xy 2 %3 | fetch plane(image coordinate*2 lod) %, 1, 2, 3
            ImageQuerySizeLod %u2 %r %image %3 | query_size plane(image lod) %, 3
            ImageRead %u %r %storage %xy | image_load plane(image coordinate*2) %, 1, 2 readonly
            ImageRead %u %r %storage %xy 0x800 | image_load plane(image coordinate*2) %, 1, 2 volatile
            ImageWrite %storage %xy %3 | image_store plane(image coordinate*2 data) %, 1, 2, 3
            ImageTexelPointer %texelP %p %target %xy %1; AtomicIAdd %u %r %p %1 %2 %3 | data) %, 1, 2, 3 imm=234
            """)
    void eachOperandKeepsItsRole(String instruction, String expected) {
        assertThat(read(instruction)).contains(expected);
    }

    @Test
    void aStoreKeepsOnlyTheChannelsOfTheFormat() {
        // The storage image is R32ui.
        assertThat(read("ImageWrite %storage %xy %xy")).contains("(image coordinate*2 data) %, 1, 2, 1");
    }

    @Test
    void aTexelHasAtMostFourChannels() {
        assertThatThrownBy(() -> read("ImageSampleImplicitLod %f8 %r %both %uvw"))
                .hasMessageContaining("more than four channels");
    }

    @Test
    void aProjectiveSampleDividesByTheLastCoordinate() {
        assertThat(read("ImageSampleProjImplicitLod %f4 %r %both %uvw")).contains("coordinate*2) %, %, 0.125, 0.5");
    }
}
