package shaderstat.ir.verify;

/** IR that breaks its own rules, which is the fault of whatever made it and never that of the shader's source. */
public final class InvalidIrException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    InvalidIrException(String message) {
        super(message);
    }
}
