package shaderstat.corpus.process;

/** How a pool's requests and its children's replies are written. */
public interface Protocol<Q, A> {
    void putRequest(Wire wire, Q request);

    Q getRequest(Wire wire);

    void putReply(Wire wire, A reply);

    A getReply(Wire wire);
}
