use crate::check::lint::lint;

lint! {
    /// A module or a link leads out of the mod's folder.
    ///
    /// It is not followed, so that opening a stranger's mod reads nothing else. For a link this is an
    /// error. Use `--base` or `--with` to bring in another folder.
    ///
    /// Wrong, in `Modules/MLF_CIV4ModularLoadingControls.xml`:
    ///
    /// ```xml
    /// <Civ4ModularLoadControls>
    ///   <DefaultConfiguration>ALL</DefaultConfiguration>
    ///   <ConfigurationInfos><ConfigurationInfo><Type>ALL</Type><Modules>
    ///     <Module><Directory>../../Alms</Directory><bLoad>1</bLoad></Module>
    ///   </Modules></ConfigurationInfo></ConfigurationInfos>
    /// </Civ4ModularLoadControls>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <Civ4ModularLoadControls>
    ///   <DefaultConfiguration>ALL</DefaultConfiguration>
    ///   <ConfigurationInfos><ConfigurationInfo><Type>ALL</Type><Modules>
    ///     <Module><Directory>Alms</Directory><bLoad>1</bLoad></Module>
    ///   </Modules></ConfigurationInfo></ConfigurationInfos>
    /// </Civ4ModularLoadControls>
    /// ```
    "path-outside-mod", Warning
}
