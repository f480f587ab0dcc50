package shaderstat.reports.page;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Chromium, in which a test can also set the reader's colour scheme. */
public final class Chromium extends Browser {
    private static Chromium instance;

    private final ChromeDriver driver;

    private Chromium(ChromeDriver driver) {
        super(driver);
        this.driver = driver;
    }

    public static Chromium open(Path page) {
        return (Chromium) Kind.CHROMIUM.open(page);
    }

    /** In the light theme. */
    static Chromium instance() {
        if (instance == null) {
            instance = new Chromium(start());
        }
        return instance.prefer("light");
    }

    private static ChromeDriver start() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--hide-scrollbars");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    @Override
    public Chromium resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        return this;
    }

    /** Sets the reader's preferred colour scheme: {@code light} or {@code dark}. */
    public Chromium prefer(String scheme) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
        return this;
    }

    @Override
    public List<String> consoleMessages() {
        return log(LogType.BROWSER).toList();
    }

    @Override
    public List<String> requests() {
        return log(LogType.PERFORMANCE)
                .filter(message -> message.contains("\"Network.requestWillBeSent\""))
                .map(message -> field(new Json().toType(message, Json.MAP_TYPE), "message", "params", "request", "url"))
                .filter(url -> !url.startsWith("data:"))
                .toList();
    }

    private Stream<String> log(String type) {
        return driver.manage().logs().get(type).getAll().stream().map(LogEntry::getMessage);
    }

    private static String field(Map<String, Object> json, String... path) {
        Object value = json;
        for (String name : path) {
            value = ((Map<?, ?>) value).get(name);
        }
        return (String) value;
    }
}
