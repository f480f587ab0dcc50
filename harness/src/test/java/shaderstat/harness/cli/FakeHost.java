package shaderstat.harness.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Stands in, on the loopback address, for the parts of GitHub's and GitLab's APIs that the examples use. As they do, it
 * serves lists in pages of at most 100, and files by a redirect to a store that must not be sent the token.
 */
final class FakeHost implements AutoCloseable {
    static final String TOKEN = "made-up-token";
    private static final ObjectMapper JSON = new ObjectMapper();

    final List<Map<String, Object>> comments = new ArrayList<>();
    final List<Map<String, Object>> releases = new ArrayList<>();
    final List<Map<String, Object>> assets = new ArrayList<>();
    final Map<String, byte[]> stored = new HashMap<>();

    /** Requests whose method and path match this are answered with 500. */
    volatile String failing = "none";

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private int lastId = 1000;

    FakeHost() throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                answer(
                        exchange,
                        exchange.getRequestMethod() + " "
                                + exchange.getRequestURI().getRawPath());
            }
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    synchronized void comment(String author, String body) {
        comments.add(new HashMap<>(
                Map.of("id", ++lastId, "body", body, "user", Map.of("login", author), "author", Map.of("id", author))));
    }

    private synchronized void answer(HttpExchange exchange, String request) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        String last = request.substring(request.lastIndexOf('/') + 1);
        boolean hasToken = exchange.getRequestHeaders().values().toString().contains(TOKEN);
        if (request.matches(failing)) {
            send(exchange, 500, Map.of());
        } else if (request.startsWith("GET /store/")) {
            send(exchange, hasToken ? 400 : 200, stored.get(last));
        } else if (!hasToken) {
            send(exchange, 401, Map.of());
        } else if (request.equals("GET /user")) {
            send(exchange, 200, Map.of("id", "github-actions[bot]"));
        } else if (request.matches("GET /(repos/o/r/issues/7/comments|projects/o%2Fr/merge_requests/7/notes)")) {
            page(exchange, comments);
        } else if (request.matches("POST .*/7/(comments|notes)")) {
            comment("github-actions[bot]", JSON.readTree(body).get("body").asText());
            send(exchange, 201, Map.of());
        } else if (request.matches("(PATCH .*/issues/comments|PUT .*/notes)/\\d+")) {
            String text = JSON.readTree(body).get("body").asText();
            comments.stream().filter(each -> hasId(each, last)).forEach(each -> each.put("body", text));
            send(exchange, 200, Map.of());
        } else if (request.matches("(GET|PUT) /projects/1/packages/generic/.*")) {
            if (request.startsWith("PUT")) {
                stored.put(last, body);
                send(exchange, 201, Map.of());
            } else {
                redirect(exchange, last);
            }
        } else {
            answerOfReleases(exchange, request, last, body);
        }
    }

    private void answerOfReleases(HttpExchange exchange, String request, String last, byte[] body) throws IOException {
        if (request.equals("GET /repos/o/r/releases")) {
            page(exchange, releases);
        } else if (request.equals("POST /repos/o/r/releases")) {
            JsonNode asked = JSON.readTree(body);
            releases.add(
                    0,
                    Map.of(
                            "id",
                            ++lastId,
                            "tag_name",
                            asked.get("tag_name").asText(),
                            "draft",
                            asked.get("draft").asBoolean(),
                            "upload_url",
                            url() + "/uploads{?name,label}"));
            send(exchange, 201, releases.get(0));
        } else if (request.matches("GET /repos/o/r/releases/\\d+/assets")) {
            page(exchange, assets);
        } else if (request.equals("POST /uploads")) {
            assets.add(Map.of("id", ++lastId, "state", "uploaded"));
            stored.put(String.valueOf(lastId), body);
            send(exchange, 201, Map.of());
        } else if (request.startsWith("GET /repos/o/r/releases/assets/")) {
            redirect(exchange, last);
        } else if (request.startsWith("DELETE /repos/o/r/releases/assets/")) {
            assets.removeIf(each -> hasId(each, last));
            exchange.sendResponseHeaders(204, -1);
        } else {
            send(exchange, 404, Map.of());
        }
    }

    private static boolean hasId(Map<String, Object> item, String id) {
        return item.get("id").toString().equals(id);
    }

    private void redirect(HttpExchange exchange, String name) throws IOException {
        exchange.getResponseHeaders().add("Location", url() + "/store/" + name);
        send(exchange, stored.containsKey(name) ? 302 : 404, Map.of());
    }

    private static void page(HttpExchange exchange, List<?> all) throws IOException {
        Matcher query = Pattern.compile("per_page=(\\d+)&page=(\\d+)")
                .matcher(String.valueOf(exchange.getRequestURI().getQuery()));
        boolean paged = query.matches();
        long size = paged ? Math.min(100, Long.parseLong(query.group(1))) : 30;
        long before = paged ? size * (Long.parseLong(query.group(2)) - 1) : 0;
        send(exchange, 200, all.stream().skip(before).limit(size).toList());
    }

    private static void send(HttpExchange exchange, int status, Object content) throws IOException {
        byte[] bytes = content instanceof byte[] raw ? raw : JSON.writeValueAsBytes(content);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
