package shaderstat.ir;

/**
 * What is known of a shader beside its code.
 *
 * @param sizeX with {@code sizeY} and {@code sizeZ}, the workgroup's size; 1 in stages that have none
 * @param sharedBytes the size of the {@link Space#SHARED} variables that it refers to
 * @param outputVertices the declared number for a tessellation, geometry or mesh shader, else 0
 * @param subgroupSize the size that the pipeline requires, or 0 if the compiler may choose
 */
public record ShaderInfo(
        Stage stage, int sizeX, int sizeY, int sizeZ, int sharedBytes, int outputVertices, int subgroupSize) {
    public static ShaderInfo of(Stage stage) {
        return new ShaderInfo(stage, 1, 1, 1, 0, 0, 0);
    }

    public long workgroupSize() {
        return (long) sizeX * sizeY * sizeZ;
    }
}
