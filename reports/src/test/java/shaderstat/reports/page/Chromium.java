package shaderstat.reports.page;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, started once for all the tests of a JVM. A test that asks for it is skipped where it is absent. */
public final class Chromium {
    // Selenium warns of the DevTools bindings that we do not use. The field keeps the logger and its level alive.
    private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");
    private static Chromium instance;

    private final ChromeDriver driver;

    private Chromium(File browser, File chromedriver) {
        SELENIUM_LOG.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary(browser)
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
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver)
                        .build(),
                options);
        driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(10));
        Runtime.getRuntime().addShutdownHook(new Thread(driver::quit));
    }

    /** Opens a page at desktop width in the light theme, with nothing yet in the console or request logs. */
    public static Chromium open(Path page) {
        if (instance == null) {
            Optional<File> browser = onPath("chromium");
            Optional<File> chromedriver = onPath("chromedriver");
            assumeTrue(browser.isPresent() && chromedriver.isPresent(), "chromium and chromedriver are not on PATH");
            instance = new Chromium(browser.get(), chromedriver.get());
        }
        instance.driver.get("about:blank");
        instance.resize(1280, 900).prefer("light");
        instance.consoleMessages();
        instance.requests();
        instance.driver.get(page.toUri().toString());
        return instance;
    }

    private static Optional<File> onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
    }

    public ChromeDriver driver() {
        return driver;
    }

    /** The first element that matches, waiting for one to appear. */
    public WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** The text of each element that matches now. */
    public List<String> texts(String selector) {
        Object texts = driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent.trim())", selector);
        return ((List<?>) texts).stream().map(String.class::cast).toList();
    }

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

    /** What the console has shown since the last call. */
    public List<String> consoleMessages() {
        return log(LogType.BROWSER).toList();
    }

    /** The address of each request since the last call, the page's own included. */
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

    /** Saves the window as NAME.png in the folder that {@code -Dshaderstat.screenshots} names, if it names one. */
    public void screenshot(String name) throws IOException {
        String folder = System.getProperty("shaderstat.screenshots");
        if (folder != null) {
            driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
            Files.write(Path.of(folder, name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
        }
    }
}
