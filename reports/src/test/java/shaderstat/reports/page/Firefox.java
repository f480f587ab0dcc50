package shaderstat.reports.page;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.openqa.selenium.bidi.browsingcontext.BrowsingContext;
import org.openqa.selenium.bidi.module.LogInspector;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;

/** Firefox, with everything switched off that it would do on the network by itself. */
final class Firefox extends Browser {
    private static final List<String> SWITCHED_OFF = List.of(
            "app.normandy.enabled",
            "app.shield.optoutstudies.enabled",
            "app.update.auto",
            "browser.aboutwelcome.enabled",
            "browser.newtabpage.enabled",
            "browser.region.update.enabled",
            "browser.safebrowsing.blockedURIs.enabled",
            "browser.safebrowsing.downloads.enabled",
            "browser.safebrowsing.malware.enabled",
            "browser.safebrowsing.phishing.enabled",
            "browser.search.update",
            "browser.topsites.contile.enabled",
            "datareporting.healthreport.uploadEnabled",
            "datareporting.policy.dataSubmissionEnabled",
            "datareporting.usage.uploadEnabled",
            "dom.push.connection.enabled",
            "extensions.blocklist.enabled",
            "extensions.getAddons.cache.enabled",
            "extensions.systemAddon.update.enabled",
            "extensions.update.enabled",
            "media.gmp-manager.updateEnabled",
            "network.captive-portal-service.enabled",
            "network.connectivity-service.enabled",
            "network.prefetch-next",
            "toolkit.telemetry.enabled",
            "toolkit.telemetry.unified");

    private static Firefox instance;

    private final List<String> console = new CopyOnWriteArrayList<>();

    private Firefox(FirefoxDriver driver) {
        super(driver);
    }

    static Firefox instance() {
        if (instance == null) {
            instance = new Firefox(start());
            LogInspector log = new LogInspector(instance.driver());
            log.onConsoleEntry(entry -> instance.console.add(entry.getText()));
            log.onJavaScriptException(entry -> instance.console.add(entry.getText()));
        }
        return instance;
    }

    private static FirefoxDriver start() {
        FirefoxOptions options = new FirefoxOptions()
                .setBinary(onPath("firefox-esr", "firefox").toPath())
                .addArguments("--headless")
                .addPreference("app.update.disabledForTesting", true)
                // No name resolves, which stops whatever has no switch of its own.
                .addPreference("network.dns.disabled", true)
                .addPreference("network.trr.mode", 5)
                .addPreference("dom.ipc.processPrelaunch.enabled", false)
                .enableBiDi();
        SWITCHED_OFF.forEach(preference -> options.addPreference(preference, false));
        return new FirefoxDriver(
                new GeckoDriverService.Builder()
                        .usingDriverExecutable(onPath("geckodriver"))
                        .build(),
                options);
    }

    /** The window itself cannot be made as narrow as a phone. */
    @Override
    public Browser resize(int width, int height) {
        new BrowsingContext(driver(), driver().getWindowHandle()).setViewport(width, height);
        return this;
    }

    @Override
    public List<String> consoleMessages() {
        List<String> messages = List.copyOf(console);
        console.clear();
        return messages;
    }

    @Override
    public List<String> requests() {
        Object addresses = driver().executeScript(
                        "return [location.href.split('#')[0], ...performance.getEntriesByType('resource').map(e => e.name)]");
        return ((List<?>) addresses).stream().map(String.class::cast).toList();
    }
}
