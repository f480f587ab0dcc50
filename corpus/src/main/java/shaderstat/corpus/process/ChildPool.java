package shaderstat.corpus.process;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** JVMs that run one main class: as many as there are threads asking at once, started when first needed. */
public final class ChildPool<Q, A> implements AutoCloseable {
    /** Starting is no shader's fault, so it does not count against their limit. */
    private static final int START_SECONDS = 60;

    private static final List<String> JVM_OPTIONS = List.of(
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-Xmn8m",
            // Compilers recurse, and are used to a main thread's stack.
            "-Xss8m",
            "-XX:ErrorFile=" + ProcessBuilder.Redirect.DISCARD.file(),
            "-XX:-CreateCoredumpOnCrash",
            "--enable-native-access=ALL-UNNAMED",
            "-Dsun.misc.unsafe.memory.access=allow",
            "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"),
            "-Dorg.lwjgl.util.NoChecks=true",
            "-Dorg.lwjgl.system.allocator=system");

    private static final class Member {
        final Child child;
        final Wire wire;
        boolean used;

        Member(Child child, Wire wire) {
            this.child = child;
            this.wire = wire;
        }
    }

    private final String role;
    private final Class<?> main;
    private final Protocol<Q, A> protocol;
    private final ChildLaunch launch;
    private final Limits limits;
    private final Set<Member> living = ConcurrentHashMap.newKeySet();
    private final BlockingQueue<Member> idle = new LinkedBlockingQueue<>();

    /** The milliseconds that threads may still wait for a busy child, in all. Starting one takes about as long. */
    private final AtomicInteger patience = new AtomicInteger(200);

    private volatile boolean answered;

    /**
     * @param role what messages call a child, such as "the driver"
     * @param main a class whose {@code main} calls {@link ChildLoop#serve}
     * @param environment all the variables that a child gets
     */
    public ChildPool(
            String role, Class<?> main, Protocol<Q, A> protocol, Map<String, String> environment, Limits limits) {
        this(role, main, protocol, ChildLaunch.with(environment), limits);
    }

    public ChildPool(String role, Class<?> main, Protocol<Q, A> protocol, ChildLaunch launch, Limits limits) {
        this.role = role;
        this.main = main;
        this.protocol = protocol;
        this.launch = launch;
        this.limits = limits;
    }

    /** Starts children side by side, which stay for later, and returns the first one's greeting. */
    public A start(int count) throws ChildFailure {
        List<Member> members = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            members.add(spawn());
        }
        List<A> greetings = new ArrayList<>();
        for (Member member : members) {
            greetings.add(greeting(member));
            idle.add(member);
        }
        return greetings.get(0);
    }

    /**
     * A crash is blamed on a request only if it happens in a fresh child, as an earlier one may have corrupted the heap.
     *
     * @param checkGreeting sees a new child's greeting before it is asked anything, and may throw
     */
    public A ask(Q request, Consumer<A> checkGreeting) throws ChildFailure {
        Member waiting = takeIdle();
        if (waiting != null) {
            try {
                return ask(waiting, request);
            } catch (ChildFailure failure) {
                if (failure.kind() != ChildFailure.Kind.CRASH || !waiting.used) {
                    throw failure;
                }
            }
        }
        Member fresh = spawn();
        checkGreeting.accept(greeting(fresh));
        return ask(fresh, request);
    }

    /** Null if another child is worth its start: a few short requests are sooner done by the children that there are. */
    private @Nullable Member takeIdle() {
        Member member = idle.poll();
        try {
            while (member == null && answered && !living.isEmpty() && patience.getAndDecrement() > 0) {
                member = idle.poll(1, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return member;
    }

    /** Idle children get a moment to close their devices. */
    @Override
    public void close() {
        for (Member member : idle) {
            member.wire.close();
        }
        for (Member member : living) {
            member.child.end(idle.remove(member) ? 1 : 0);
        }
        living.clear();
    }

    private A ask(Member member, Q request) throws ChildFailure {
        member.child.output().forget();
        A reply = exchange(member, request, limits.seconds());
        member.used = true;
        answered = true;
        if (member.child.hasGrown()) {
            member.child.end(0);
            living.remove(member);
        } else {
            idle.add(member);
        }
        return reply;
    }

    private A greeting(Member member) throws ChildFailure {
        try {
            return exchange(member, null, START_SECONDS);
        } catch (ChildFailure failure) {
            throw new ChildFailure(ChildFailure.Kind.START, failure.reason());
        }
    }

    private A exchange(Member member, @Nullable Q request, int seconds) throws ChildFailure {
        member.child.allow(seconds);
        try {
            if (request != null) {
                protocol.putRequest(member.wire, request);
                member.wire.send();
            }
            member.wire.receive();
            member.child.allow(0);
            return protocol.getReply(member.wire);
        } catch (IOException pipeClosed) {
            living.remove(member);
            throw member.child.failure();
        }
    }

    private Member spawn() {
        String script = "ulimit -c 0; exec \"$@\" " + ChildLoop.REPLY_DESCRIPTOR + ">&1 1>&2";
        List<String> command = new ArrayList<>(ChildLoop.WINDOWS ? List.of() : List.of("/bin/sh", "-c", script, "sh"));
        command.addAll(launch.runner());
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(JVM_OPTIONS);
        for (String own : ProcessHandle.current().info().arguments().orElse(new String[0])) {
            if (own.startsWith("-XX:SharedArchiveFile=")) {
                command.add(own);
            }
        }
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.add(Long.toString(ProcessHandle.current().pid()));
        ProcessBuilder builder = new ProcessBuilder(command);
        // RADV keeps its own internal shaders there, which have no part in any result.
        builder.environment().keySet().retainAll(Set.of("XDG_CACHE_HOME"));
        // Java reads the class path by the locale.
        builder.environment().put("LC_ALL", "C.UTF-8");
        builder.environment().putAll(launch.environment());
        Child child = Child.start(role, builder, ChildLoop.WINDOWS, limits, launch.output());
        Process process = child.process();
        Member member = new Member(
                child,
                new Wire(
                        ChildLoop.WINDOWS ? process.getErrorStream() : process.getInputStream(),
                        process.getOutputStream()));
        living.add(member);
        return member;
    }
}
